package stock

import (
	"image"
	"time"

	"github.com/phoneagent/phoneagent/internal/sim/ui"
	"github.com/phoneagent/phoneagent/internal/sketch"
)

const videoBeat = 10 * time.Millisecond

func videoApp() App {
	return App{
		Package: VideoPackage, Name: "video", English: "Video", Chinese: "视频", Activity: ".PlayerActivity",
		color: 0xe0457b, icon: [][4]int{{-7, -11, -7, 11}, {-7, -11, 11, 0}, {-7, 11, 11, 0}},
		pages: []string{"video", "video/feed", "video/queue"}, page: (*System).video,
	}
}

func (s *System) video(name string) Page {
	switch name {
	case "video/feed":
		return s.feed(name)
	case "video/queue":
		return s.queue(name)
	}
	player := &ui.View{Class: "VideoView", ID: "player", Height: 200, Draw: drawVideo}
	if name == "video/about" {
		return s.screen(".AboutActivity", s.say("About this video", "视频简介"),
			s.body(name, 12, card(text("about", s.say("Waves, filmed from a pier at dusk.", "黄昏时在码头拍摄的海浪。")))))
	}
	p := s.screen(".PlayerActivity", s.say("Video", "视频"), player, s.body(name, 12,
		heading("video_title", s.say("Evening tide", "晚潮"), 18),
		caption("views", s.say("12,408 views", "12,408 次播放")),
		button("more", s.say("Details", "简介"), ui.White, s.opener("video/about"))))
	p.Beat = videoBeat
	return p
}

// drawVideo changes every pixel from one frame to the next.
func drawVideo(p ui.Painter, r image.Rectangle) {
	const waves = 10
	frame := uint32(p.Time / videoBeat)
	for i := range waves {
		shade := (frame*7 + uint32(i)*13) % 127
		p.Box(image.Rect(r.Min.X, r.Min.Y+r.Dy()*i/waves, r.Max.X, r.Max.Y), 0, sketch.RGB(0x103070+shade*0x000101))
	}
	sun := p.Px(48)
	at := image.Pt(r.Min.X+p.Px(int(frame))%r.Dx(), r.Min.Y+sun/2)
	p.Box(image.Rectangle{Min: at, Max: at.Add(image.Pt(sun, sun))}, sun, sketch.RGB(0xffc861))
}
