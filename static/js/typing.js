// Names and numbers as people type them on a phone.
const MINUS = /^\s*[-−ー▲△－]\s*/;

// As `search_key` in league/people/names.py: one width, one case, no spaces, and hiragana for katakana.
export const fold = (text) =>
  text.normalize("NFKC").toLowerCase().replace(/[\s\p{Cf}]/gu, "").replace(/[ァ-ヶ]/g, (kana) => String.fromCharCode(kana.charCodeAt(0) - 0x60));

// Enter also confirms a word in an IME; Safari reports that only through key code 229.
export const isEnter = (event) => event.key === "Enter" && !event.isComposing && event.keyCode !== 229;

// Null for a blank or a lone minus; NaN for anything else that is no number.
export function readNumber(text) {
  const plain = text.normalize("NFKC").replace(MINUS, "-").replaceAll(",", "").trim();
  if (["", "-"].includes(plain)) return null;
  return /^[-+]?\d+(\.\d*)?$/.test(plain) ? Number(plain) : NaN;
}

// A phone's numeric keypad has no minus key.
export function flipSign(input, minus) {
  input.value = MINUS.test(input.value) ? input.value.replace(MINUS, "") : minus + input.value.replace(/^\s*\+/, "");
  input.focus();
  input.setSelectionRange(input.value.length, input.value.length);
}
