package prompts

import (
	"embed"
	"image"
	"strconv"
	"strings"
	"time"
)

//go:embed text
var texts embed.FS

// System returns the instructions for a model that speaks the named dialect of
// package model, or "" if there is no such dialect. Extent is the far corner of
// the space in which the model is to write points.
func System(dialect string, l Lang, today time.Time, extent image.Point) string {
	weekday := []rune("日一二三四五六")[today.Weekday()]
	return strings.NewReplacer(
		"$DATE", l.Pick(today.Format("Monday, 2006-01-02"), today.Format("2006年1月2日，星期")+string(weekday)),
		"$WIDTH", strconv.Itoa(extent.X),
		"$HEIGHT", strconv.Itoa(extent.Y),
		"$UNITS", units(l, extent),
		"$RULES", l.text("rules"),
	).Replace(strings.Replace(l.text(dialect), "$MOBILE_USE", file("mobile_use.json"), 1))
}

func units(l Lang, extent image.Point) string {
	if extent == image.Pt(1000, 1000) {
		return l.Pick("thousandths of the screen's width and height, never pixels", "屏幕宽和高的千分比，不是像素")
	}
	return l.Pick("pixels of the image", "图片中的像素坐标")
}

// Verify returns the instructions for checking whether a task is complete.
func Verify(l Lang) string { return l.text("verify") }

// Summary returns the instructions for working on a run's notes.
func Summary(l Lang) string { return l.text("summary") }

// Guard returns the instructions for a model that gives a second opinion on one action.
func Guard(l Lang) string { return l.text("guard") }

func (l Lang) text(name string) string { return file(name + l.Pick(".en.txt", ".cn.txt")) }

// file returns an embedded text, or "" if there is none of that name.
func file(name string) string {
	data, _ := texts.ReadFile("text/" + name)
	return strings.TrimSpace(string(data))
}
