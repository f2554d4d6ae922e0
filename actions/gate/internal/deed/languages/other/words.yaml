# These languages have no rules, so none of their words is known to be harmless.
{}
