package phone

import "context"

// maskFields covers what is secret in obs.Frame.
func (s *Session) maskFields(ctx context.Context, obs *Observation) {
	if !s.exposure.MayShow(obs.Screen) {
		return
	}
	tree, _ := obs.rawTree(ctx) // Without one, the field that was typed into is covered.
	for _, box := range s.exposure.Boxes(s.vault, obs.Screen, tree) {
		obs.Frame = obs.Frame.Mask(obs.shot.ToFrame(box))
	}
}
