package config

import "golang.org/x/sys/windows"

// desktopLocale returns the user's display language, such as zh-CN.
func desktopLocale() string {
	names, err := windows.GetUserPreferredUILanguages(windows.MUI_LANGUAGE_NAME)
	if err != nil || len(names) == 0 {
		return ""
	}
	return names[0]
}
