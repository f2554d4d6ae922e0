package adb

import "github.com/phoneagent/phoneagent/internal/say"

// Problem returns why a phone in this state cannot be used, with the cure, or nil if it is ready.
func Problem(serial, state string) error {
	switch state {
	case Ready:
		return nil
	case Unauthorized:
		return say.Errorf(`unauthorized: unlock it and accept "Allow USB debugging?"; if no prompt shows, ` +
			"revoke USB debugging authorisations in Developer options and connect it again")
	case NoPermissions:
		return say.Errorf("no permissions: this user may not open the USB device; install the udev rules " +
			"(android-sdk-platform-tools-common on Debian and Ubuntu), join the plugdev group, and plug it in again")
	case Offline:
		if Wireless(serial) {
			return say.Errorf("offline: wake it, check its Wi-Fi, and run `phoneagent --connect` " +
				"with the address that Wireless debugging shows")
		}
		return say.Errorf("offline: unplug it and plug it in again, or turn USB debugging off and on")
	case "authorizing":
		return say.Errorf("still authorizing: try again in a moment")
	case "connecting":
		return say.Errorf("still connecting: try again in a moment")
	}
	return say.Errorf("in %s mode: restart it into Android", state)
}
