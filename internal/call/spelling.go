package call

import "slices"

// Verb returns the usual spelling of a folded verb. Models mix up the verbs of
// the tools that they were trained on, and each of these has only one meaning.
func Verb(folded string) string {
	switch folded {
	case "click", "leftclick", "leftsingle", "singleclick", "singletap":
		return "tap"
	case "doubleclick", "leftdouble":
		return "doubletap"
	case "longclick", "longtap", "pressandhold":
		return "longpress"
	case "draganddrop", "leftclickdrag":
		return "drag"
	case "typename", "typetext", "input", "inputtext", "entertext":
		return "type"
	case "hotkey", "presskey", "keypress", "keyevent":
		return "key"
	case "open", "openapp", "launchapp", "startapp":
		return "launch"
	case "openurl", "opendeeplink", "deeplink", "gotourl":
		return "openlink"
	case "pressback", "goback", "navigateback":
		return "back"
	case "presshome", "gohome", "navigatehome":
		return "home"
	case "pressenter", "keyboardenter":
		return "enter"
	case "pressrecent", "pressrecents", "recentapps":
		return "recents"
	case "sleep":
		return "wait"
	case "calluser":
		return "takeover"
	case "askuser":
		return "interact"
	case "finished":
		return "finish"
	}
	return folded
}

// The names under which models give an argument. Each function puts the usual
// name first, since an error shows that one.

// PointNames are the names of the point that is touched.
func PointNames(usual string) []string {
	return []string{
		usual, "element", "coordinate", "coordinates", "point", "position", "box", "bbox", "start_box", "start_point",
	}
}

// StartNames are the names of the point where a finger's move begins.
func StartNames(usual string) []string {
	return slices.Concat(PointNames(usual), []string{"start", "from", "start_coordinate", "coordinate1"})
}

// EndNames are the names of the point where it ends.
func EndNames(usual string) []string {
	return []string{usual, "end", "to", "end_box", "end_point", "end_coordinate", "coordinate2"}
}

// TextNames are the names of a text that is typed or reported.
func TextNames(usual string) []string { return []string{usual, "text", "content", "value"} }

// AppNames are the names of the app that is opened.
func AppNames(usual string) []string {
	return []string{usual, "app", "app_name", "package", "package_name", "text"}
}

// LinkNames are the names of the link that is opened.
func LinkNames(usual string) []string { return []string{usual, "url", "link", "uri", "text"} }

// KeyNames are the names of the key that is pressed.
func KeyNames(usual string) []string {
	return []string{usual, "key", "hotkey", "keycode", "button", "text"}
}

// TimeNames are the names of a length of time.
func TimeNames(usual string) []string { return []string{usual, "duration", "seconds", "time"} }
