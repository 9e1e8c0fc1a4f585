from dataclasses import replace

from rules.models import RuleSet


def revise_rules(**changes):
    rule_set = RuleSet.objects.get(key="dame")
    rule_set.revise(replace(rule_set.rules, **changes))
