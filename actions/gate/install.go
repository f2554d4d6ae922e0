package gate

import "github.com/phoneagent/phoneagent/actions"

// installingBuild is the meaning of [Evidence.Install].
var installingBuild = meaning{"install-build", Install, Irreversible,
	"this installs an app from the computer, in place of any version on the phone"}

func installs(a actions.Action, ev Evidence) bool { return a == nil && ev.Install != "" }
