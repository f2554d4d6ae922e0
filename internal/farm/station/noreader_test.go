package station

import "github.com/phoneagent/phoneagent/internal/dev/ocrtest"

func init() { ocrtest.Hide() }
