package phone_test

import "github.com/phoneagent/phoneagent/internal/dev/ocrtest"

func init() { ocrtest.Hide() }
