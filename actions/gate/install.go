package gate

import "github.com/phoneagent/phoneagent/actions"

// installingBuild is the meaning of [Evidence.Install].
var installingBuild = meaning{"install-build", Install, Irreversible, wording{
	"this installs an app from the computer, in place of any version on the phone",
	"这会从电脑安装应用，并替换手机上已有的版本",
}}

func installs(a actions.Action, ev Evidence) bool { return a == nil && ev.Install != "" }
