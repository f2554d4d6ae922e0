package sim

import (
	"context"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/phoneagent/phoneagent/internal/sim/shell"
	"github.com/phoneagent/phoneagent/internal/sim/stock"
)

const (
	workUser  = 10
	cloneUser = 999
)

// userOf returns the user as whom an app runs now.
func (p *Phone) userOf(pkg string) int {
	switch {
	case pkg == stock.BankPackage && p.config.has(WorkProfile):
		return workUser
	case pkg == stock.ChatPackage && p.apps.Clone:
		return cloneUser
	}
	return 0
}

// installed returns the apps of the user whom a command names.
func (p *Phone) installed(c shell.Call) []stock.App {
	user, _ := strconv.Atoi(c.Option("--user")) // Anything else, such as "current", is the owner.
	return slices.DeleteFunc(stock.Apps(), func(app stock.App) bool {
		switch {
		case app.Package == stock.BankPackage && p.config.has(WorkProfile):
			return user != workUser
		case app.Package == stock.ChatPackage && p.config.has(ClonedApp) && user == cloneUser:
			return false
		}
		return user != 0
	})
}

func (p *Phone) isInstalled(c shell.Call, pkg string) bool {
	return slices.ContainsFunc(p.installed(c), func(app stock.App) bool { return app.Package == pkg })
}

func (p *Phone) hasADBKeyboard() bool { return slices.Contains(p.keyboards.installed, adbKeyboard) }

func (p *Phone) am(ctx context.Context, c shell.Call) int {
	switch pkg := c.Arg(-1); c.Arg(0) {
	case "get-current-user":
		return c.Printf("0\n")
	case "broadcast":
		return p.broadcast(ctx, c)
	case "start":
		return p.start(ctx, c)
	case "force-stop":
		if p.isInstalled(c, pkg) {
			p.deliver(ctx, Input{Kind: "stop_app", Package: pkg}, func() { p.apps.Stop(pkg) })
		}
		return 0
	}
	return shell.Unsupported
}

func (p *Phone) start(ctx context.Context, c shell.Call) int {
	if c.Has("-d") {
		return p.openLink(ctx, c)
	}
	component := c.Option("-n")
	if component == "" {
		return shell.Unsupported
	}
	pkg, class, _ := strings.Cut(component, "/")
	c.Printf("Starting: Intent { act=android.intent.action.MAIN cat=[android.intent.category.LAUNCHER] "+
		"flg=0x10200000 cmp=%s }\n", component)
	if app, _ := stock.Find(pkg); !p.isInstalled(c, pkg) || strings.TrimPrefix(class, pkg) != app.Activity {
		return c.Failf(0, "Error type 3\nError: Activity class {%s} does not exist.", component)
	}
	var running bool
	p.deliver(ctx, Input{Kind: "launch", Package: pkg}, func() {
		switch {
		case p.config.has(Crashing):
			p.apps.Stop(pkg)
		case p.config.has(OtherDisplay):
			p.elsewhere = component
		case pkg == stock.ChatPackage && p.config.has(ClonedApp):
			p.apps.ChooseChat()
		default:
			running = p.apps.Launch(pkg)
		}
	})
	if running {
		c.Failf(0, "Warning: Activity not started, its current task has been brought to the front")
	}
	return c.Printf("Status: ok\nActivity: %s\nTotalTime: 212\nWaitTime: 220\nComplete\n", component)
}

func (p *Phone) cmd(ctx context.Context, c shell.Call) int {
	if c.Arg(0) != "package" {
		return shell.Unsupported
	}
	c.Args = c.Args[1:]
	return p.pm(ctx, c)
}

func (p *Phone) pm(ctx context.Context, c shell.Call) int {
	switch pkg := c.Arg(-1); c.Arg(0) {
	case "query-activities", "resolve-activity":
		return p.activities(c)
	case "list":
		return p.list(c)
	case "path":
		if !p.isInstalled(c, pkg) && (pkg != adbKeyboardPackage || !read(p, p.hasADBKeyboard)) {
			return 1
		}
		return p.printPaths(c, pkg)
	case "clear":
		if !p.isInstalled(c, pkg) {
			return c.Failf(1, "Failed")
		}
		p.deliver(ctx, Input{Kind: "clear_app", Package: pkg}, func() { p.apps.Clear(pkg) })
		return c.Printf("Success\n")
	case "grant":
		pkg, permission := c.Arg(-2), c.Arg(-1)
		if !p.isInstalled(c, pkg) {
			return throw(c, "IllegalArgumentException: Unknown package: "+pkg)
		}
		p.deliver(ctx, Input{Kind: "grant", Package: pkg, Text: permission}, func() { p.apps.Grant(pkg, permission) })
		return 0
	case "install-create", "install-write", "install-commit", "install-abandon":
		return p.installInParts(ctx, c)
	case "install":
		return p.install(c)
	}
	return shell.Unsupported
}

func (p *Phone) activities(c shell.Call) int {
	if c.Has("-d") {
		return resolveLink(c)
	}
	apps, home := p.installed(c), c.Option("-c") == "android.intent.category.HOME"
	apps = slices.DeleteFunc(apps, func(app stock.App) bool {
		named := strings.Contains(c.Arg(-1), ".") && !strings.HasPrefix(c.Arg(-1), "android.intent.")
		return home != (app.Package == stock.LauncherPackage) || (named && app.Package != c.Arg(-1))
	})
	if len(apps) == 0 {
		return c.Printf("No activities found\n")
	}
	if c.Arg(0) == "resolve-activity" {
		c.Printf("priority=0 preferredOrder=0 match=0x108000 specificIndex=-1 isDefault=true\n")
	}
	for _, app := range apps {
		if app.Package == stock.ShopPackage && p.config.has(LeakCanary) {
			c.Printf("%s/leakcanary.internal.activity.LeakLauncherActivity\n", app.Package)
		}
		c.Printf("%s/%s\n", app.Package, app.Activity)
	}
	return 0
}

func (p *Phone) list(c shell.Call) int {
	switch c.Arg(1) {
	case "packages":
		for _, app := range p.installed(c) {
			entry := app.Package
			if c.Has("-f") {
				entry = p.apk(app.Package) + "=" + entry
			}
			if c.Has("--show-versioncode") {
				entry += " versionCode:1"
			}
			c.Printf("package:%s\n", entry)
		}
	case "users":
		c.Printf("Users:\n\tUserInfo{0:Owner:c13} running\n")
		if p.config.has(WorkProfile) {
			c.Printf("\tUserInfo{%d:Work profile:1030} running\n", workUser)
		}
		if p.config.has(ClonedApp) {
			c.Printf("\tUserInfo{%d:XSpace:801010} running\n", cloneUser)
		}
	default:
		return shell.Unsupported
	}
	return 0
}

// install takes any zip file for ADBKeyBoard, the one app that is ever installed.
func (p *Phone) install(c shell.Call) int {
	size, _ := strconv.ParseInt(c.Option("-S"), 10, 64)
	data, err := io.ReadAll(io.LimitReader(c.Stdin, size))
	if err != nil || !strings.HasPrefix(string(data), "PK") {
		return c.Failf(1, "Failure [INSTALL_PARSE_FAILED_NOT_APK: Failed to parse base.apk]")
	}
	p.with(func() {
		if !p.hasADBKeyboard() {
			p.keyboards.installed = append(p.keyboards.installed, adbKeyboard)
		}
	})
	return c.Printf("Success\n")
}
