package shell

import (
	"context"
	"slices"
	"strings"
)

// mkdir has nothing to do, since [Files] has no folders.
func mkdir(context.Context, Call) int { return 0 }

// mv knows only -n, with which it leaves a file that is there and still succeeds.
func (s *Shell) mv(_ context.Context, c Call) int {
	if len(c.Args) != 3 || c.Arg(0) != "-n" {
		return Unsupported
	}
	from, to := c.Arg(1), c.Arg(2)
	return s.eachFile(c, "mv", []string{from}, func(data []byte) {
		if _, taken := s.Files.Read(to); !taken {
			s.Files.Write(to, data)
			s.Files.remove(from)
		}
	})
}

// find knows only "FOLDER... -type f -exec COMMAND... {} +".
func (s *Shell) find(ctx context.Context, c Call) (code int) {
	folders, exec := slices.Index(c.Args, "-type"), slices.Index(c.Args, "-exec")
	if folders < 0 || exec < 0 || c.Arg(-2) != "{}" || c.Arg(-1) != "+" {
		return Unsupported
	}
	command := c.Args[exec+1 : len(c.Args)-2]
	for _, folder := range c.Args[:folders] {
		elsewhere := func(name string) bool { return !strings.HasPrefix(name, folder+"/") }
		if found := slices.DeleteFunc(s.Files.Names(), elsewhere); len(found) > 0 {
			s.call(ctx, slices.Concat(command, found), c)
		} else {
			code = c.Failf(1, "find: '%s': No such file or directory", folder)
		}
	}
	return code
}
