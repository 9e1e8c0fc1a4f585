// As `search_key` in league/people/names.py: one width, one case, no spaces, and hiragana for katakana.
export const fold = (text) =>
  text.normalize("NFKC").toLowerCase().replace(/[\s\p{Cf}]/gu, "").replace(/[ァ-ヶ]/g, (kana) => String.fromCharCode(kana.charCodeAt(0) - 0x60));
