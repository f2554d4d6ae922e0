package doctor

import (
	"os/exec"
	"runtime"
)

// System is a kind of computer, known by its package manager. The zero System
// is one that has none of them.
type System string

// The systems that cures are written for.
const (
	Debian  System = "apt"
	Fedora  System = "dnf"
	Arch    System = "pacman"
	MacOS   System = "brew"
	Windows System = "winget"
)

// ThisSystem returns the system that the program runs on.
func ThisSystem() System {
	switch runtime.GOOS {
	case "darwin":
		return MacOS
	case "windows":
		return Windows
	}
	for _, s := range []System{Debian, Fedora, Arch} {
		if _, err := exec.LookPath(string(s)); err == nil {
			return s
		}
	}
	return ""
}

// installers are the commands that install what phoneagent uses. One that is
// not known is empty.
type installers struct{ adb, udev, tesseract string }

func (s System) installers() installers {
	switch s {
	case Debian:
		return installers{
			adb:       "sudo apt install adb",
			udev:      "sudo apt install android-sdk-platform-tools-common",
			tesseract: "sudo apt install tesseract-ocr tesseract-ocr-chi-sim",
		}
	case Fedora:
		return installers{
			adb:       "sudo dnf install android-tools",
			tesseract: "sudo dnf install tesseract tesseract-langpack-chi_sim",
		}
	case Arch:
		return installers{
			adb:       "sudo pacman -S android-tools",
			udev:      "sudo pacman -S android-udev",
			tesseract: "sudo pacman -S tesseract tesseract-data-eng tesseract-data-chi_sim",
		}
	case MacOS:
		return installers{
			adb:       "brew install --cask android-platform-tools",
			tesseract: "brew install tesseract tesseract-lang",
		}
	case Windows: // Its tesseract comes without Chinese, and is not put on PATH.
		return installers{adb: "winget install Google.PlatformTools"}
	}
	return installers{}
}

func (d Doctor) adbCure() string {
	const page = "https://developer.android.com/tools/releases/platform-tools"
	switch command := d.System.installers().adb; {
	case d.System == Windows:
		return d.say("Run `%s` and open a new terminal, or unzip %s into a folder on PATH.", command, page)
	case command != "":
		return d.say("Run `%s`.", command)
	}
	return d.say("Unzip %s into a folder on PATH.", page)
}

func (d Doctor) udevCure() string {
	if command := d.System.installers().udev; command != "" {
		return d.say("Run `%s`, join the plugdev or adbusers group, log in again and replug the phone.", command)
	}
	return d.say("Install Android's udev rules, join the group that they name, log in again and replug the phone.")
}
