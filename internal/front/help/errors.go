package help

import (
	"errors"

	"github.com/spf13/pflag"

	"github.com/phoneagent/phoneagent/internal/say"
)

// refusals are the errors with which cobra and pflag refuse a command line.
var refusals = []say.Phrase{
	"unknown flag: %s",
	"unknown shorthand flag: %s in %s",
	"flag needs an argument: %s in %s",
	"flag needs an argument: %s",
	"bad flag syntax: %s",
	"unknown command %s for %s\n\nDid you mean this?\n%s",
	"unknown command %s for %s",
	"accepts %s arg(s), received %s",
	"accepts at most %s arg(s), received %s",
	"accepts between %s and %s arg(s), received %s",
	"requires at least %s arg(s), only received %s",
	"required flag(s) %s not set",
	"at least one of the flags in the group %s is required",
	"if any flags in the group %s are set they must all be set; missing %s",
	"if any flags in the group %s are set none of the others can be; %s were all set",
}

// wanted says what a flag takes, for the types whose errors are those of Go's library.
var wanted = map[string]say.Phrase{
	"bool":     "it must be true or false",
	"int":      "it must be a whole number",
	"duration": "it must be a length of time such as 30s, 5m or 2h",
}

// Reword returns an error of cobra or pflag as one that [say.Error] translates.
// Any other error is returned as it is.
func Reword(err error) error {
	if _, translatable := err.(say.Sayer); translatable || err == nil {
		return err
	}
	if invalid, ok := errors.AsType[*pflag.InvalidValueError](err); ok {
		return invalidValue(invalid)
	}
	if phrase, args, ok := recognise(err.Error(), refusals); ok && errors.Unwrap(err) == nil {
		return say.Errorf(phrase, args...)
	}
	return err
}

func invalidValue(err *pflag.InvalidValueError) error {
	flag := err.GetFlag()
	name := "--" + flag.Name
	if flag.Shorthand != "" {
		name = "-" + flag.Shorthand + ", " + name
	}
	cause := err.Unwrap()
	if phrase, ok := wanted[flag.Value.Type()]; ok {
		cause = say.Errorf(phrase)
	}
	return say.Errorf("invalid argument %q for %q flag: %w", err.GetValue(), name, cause)
}
