//go:build !windows

package config

// desktopLocale is empty, since the variables say all there is to say.
func desktopLocale() string { return "" }
