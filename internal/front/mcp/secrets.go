package mcp

import (
	"fmt"
	"image"
	"maps"
	"slices"

	"github.com/phoneagent/phoneagent/phone"
	"github.com/phoneagent/phoneagent/screenshot"
	"github.com/phoneagent/phoneagent/screenshot/uitree"
)

// A session masks the secrets that it was given and typed. This file keeps them
// masked for the rest of the connection.

// placeholder begins what stands for a secret in masked text.
const placeholder = "{{secret:"

// secrets adds those that a person supplied earlier, so that they stay masked.
func (s *server) secrets() map[string]string {
	s.mu.Lock()
	defer s.mu.Unlock()
	all := map[string]string{}
	for i, value := range s.supplied {
		all[fmt.Sprint("supplied_", i+1)] = value
	}
	maps.Copy(all, s.host.Secrets)
	return all
}

func (s *server) keepSecrets(given map[string]string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, value := range given {
		if value != "" && !slices.Contains(s.supplied, value) {
			s.supplied = append(s.supplied, value)
		}
	}
}

// coverSecrets returns the image to show. A session finds the secrets on a screen
// that it can read. On any other, it does not know where earlier ones typed them.
func (s *server) coverSecrets(obs *phone.Observation, tree *uitree.Tree) (*screenshot.Image, error) {
	var boxes []image.Rectangle
	for _, field := range s.secretFields {
		if field.Package == obs.Screen.Package && field.Activity == obs.Screen.Activity {
			boxes = append(boxes, field.Target)
		}
	}
	if len(boxes) == 0 || len(tree.Elements()) > 0 || obs.Protected {
		return obs.Image, nil
	}
	frame, from, to := obs.Frame, obs.Screen.Size, obs.Frame.Bounds().Size()
	scale := func(p image.Point) image.Point { return image.Pt(p.X*to.X/max(from.X, 1), p.Y*to.Y/max(from.Y, 1)) }
	for _, box := range boxes {
		frame = frame.Mask(image.Rectangle{Min: scale(box.Min), Max: scale(box.Max)})
	}
	return frame.Encode(obs.Image.Size)
}
