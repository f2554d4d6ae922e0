package shell

import (
	"bytes"
	"context"
	"io"
	"strconv"
	"strings"
	"time"
)

// modified is the time stamp of every file, in seconds since 1970.
const modified = 1_750_000_000

func (s *Shell) tools(headBytes bool) map[string]Program {
	return map[string]Program{
		"cat": s.cat, "rm": s.rm, "ls": s.ls, "stat": s.stat, "dd": s.dd, "which": s.which,
		"grep": grep, "tail": tail, "sleep": sleep, "md5sum": s.md5sum, "gzip": s.gzip,
		"mkdir": mkdir, "mv": s.mv, "find": s.find,
		"head": func(_ context.Context, c Call) int {
			if !headBytes && c.Has("-c") {
				return c.Failf(1, "head: Unknown option c")
			}
			return head(c)
		},
	}
}

func operands(c Call) []string {
	var names []string
	for _, arg := range c.Args {
		if !strings.HasPrefix(arg, "-") {
			names = append(names, arg)
		}
	}
	return names
}

// eachFile calls do for each of the named files that exists.
func (s *Shell) eachFile(c Call, tool string, names []string, do func(data []byte)) (code int) {
	for _, name := range names {
		if data, ok := s.Files.Read(name); ok {
			do(data)
		} else {
			code = c.Failf(1, "%s: %s: No such file or directory", tool, name)
		}
	}
	return code
}

func (s *Shell) cat(_ context.Context, c Call) int {
	if len(c.Args) == 0 {
		return c.Emit(c.input())
	}
	return s.eachFile(c, "cat", c.Args, func(data []byte) { c.Emit(data) })
}

func (s *Shell) rm(_ context.Context, c Call) int {
	for _, name := range operands(c) {
		s.Files.remove(name)
	}
	return 0
}

func (s *Shell) ls(_ context.Context, c Call) int {
	for _, name := range s.Files.Names() {
		if rest, ok := strings.CutPrefix(name, strings.TrimSuffix(c.Arg(-1), "/")+"/"); ok {
			c.Printf("%s\n", rest)
		}
	}
	return 0
}

func (s *Shell) stat(_ context.Context, c Call) (code int) {
	if c.Arg(0) != "-c" || len(c.Args) < 3 {
		return Unsupported
	}
	for _, name := range c.Args[2:] {
		code |= s.eachFile(c, "stat", []string{name}, func(data []byte) {
			fields := strings.NewReplacer("%s", strconv.Itoa(len(data)), "%Y", strconv.Itoa(modified), "%n", name)
			c.Printf("%s\n", fields.Replace(c.Arg(1)))
		})
	}
	return code
}

func (s *Shell) dd(_ context.Context, c Call) int {
	var name string
	block, skip, count := int64(512), int64(0), int64(1<<30)
	numbers := map[string]*int64{"bs": &block, "skip": &skip, "count": &count}
	for _, arg := range c.Args {
		key, value, _ := strings.Cut(arg, "=")
		n, err := strconv.ParseUint(value, 10, 31)
		switch {
		case key == "if":
			name = value
		case numbers[key] == nil || err != nil:
			return Unsupported
		default:
			*numbers[key] = int64(n)
		}
	}
	return s.eachFile(c, "dd", []string{name}, func(data []byte) {
		n, _ := io.Copy(c.Stdout, io.NewSectionReader(bytes.NewReader(data), skip*block, count*block))
		c.Failf(0, "%d bytes copied", n)
	})
}

func (s *Shell) which(_ context.Context, c Call) (code int) {
	for _, name := range c.Args {
		code = 1
		if s.programs[name] != nil {
			code = c.Printf("/system/bin/%s\n", name)
		}
	}
	return code
}

func head(c Call) int {
	n, err := strconv.Atoi(c.Option("-c"))
	if err != nil || n < 0 {
		return Unsupported
	}
	input := c.input()
	return c.Emit(input[:min(n, len(input))])
}

func tail(_ context.Context, c Call) int {
	from, ok := strings.CutPrefix(c.Option("-c"), "+")
	n, err := strconv.Atoi(from)
	if !ok || err != nil || n < 1 {
		return Unsupported
	}
	input := c.input()
	return c.Emit(input[min(n-1, len(input)):])
}

func sleep(ctx context.Context, c Call) int {
	d, err := time.ParseDuration(c.Arg(0) + "s")
	if err != nil {
		return c.Failf(1, "sleep: not a number: %s", c.Arg(0))
	}
	Sleep(ctx, d)
	return 0
}
