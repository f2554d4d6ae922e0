package doctor

import (
	"cmp"
	"context"
	"os/exec"
	"slices"
	"strings"

	"github.com/phoneagent/phoneagent/internal/adb"
	"github.com/phoneagent/phoneagent/phone/android"
)

// Link is how far the way to a phone is open.
type Link struct {
	Checks []Check           // Adb and Phone.
	Phones []android.Listing // All that adb knows of.
	Device *android.Device   // Read-only, or nil. The caller closes it.
}

// Connect checks adb, and opens the phone that a run would use.
func (d Doctor) Connect(ctx context.Context) Link {
	ctx, cancel := within(ctx, phoneLimit)
	defer cancel()
	server, phones := d.adb(ctx)
	link := Link{Checks: []Check{d.finish(Adb, server)}, Phones: phones}
	if server.Status == Failed {
		link.Checks = append(link.Checks, d.skip(d.say("needs adb", "需要先有 adb"), Phone)...)
		return link
	}
	opts := d.Adb
	opts.ID, opts.ReadOnly = d.Settings.DeviceID, true
	var c Check
	var err error
	if link.Device, err = android.Open(ctx, opts); err != nil {
		c = d.unopened(phones, err)
	} else {
		c = d.opened(ctx, link.Device)
	}
	link.Checks = append(link.Checks, d.finish(Phone, c))
	return link
}

func (d Doctor) adb(ctx context.Context) (Check, []android.Listing) {
	client, err := adb.New(d.Adb.Server)
	if err != nil {
		return failed(d.say("the server's address is not valid", "adb 服务的地址无效"),
			d.say("Correct that variable, or unset it.", "请改正或取消该环境变量。")).because(err), nil
	}
	address := client.Address()
	phones, err := android.List(ctx, d.Adb)
	if err == nil {
		return passed(d.say("server at %s", "服务位于 %s", address)).at(address), phones
	}
	if _, err := exec.LookPath("adb"); err != nil {
		return failed(
			d.say("not installed, and no server answers at %s", "未安装，%s 上也没有 adb 服务", address),
			d.adbCure(),
		).at(address), nil
	}
	cure := d.say(
		"Run `adb kill-server`, then `adb start-server`, and see what it says.",
		"请依次运行 `adb kill-server` 和 `adb start-server`，查看它的提示。",
	)
	// The last of these that is set wins.
	for _, name := range []string{"ANDROID_ADB_SERVER_PORT", "ANDROID_ADB_SERVER_ADDRESS", "ADB_SERVER_SOCKET"} {
		if d.Getenv(name) != "" {
			cure = d.say("Start an adb server there, or correct %s.", "请在该地址启动 adb 服务，或改正 %s。", name)
		}
	}
	return failed(d.say("no server answers at %s", "%s 上没有 adb 服务应答", address), cure).because(err).at(address), nil
}

func (d Doctor) opened(ctx context.Context, device *android.Device) Check {
	info, _ := device.Info(ctx) // It never fails.
	name := info.Model
	if !strings.HasPrefix(strings.ToLower(name), strings.ToLower(info.Manufacturer)) {
		name = info.Manufacturer + " " + name
	}
	summary := d.say("%s (%s), Android %s", "%s（%s），Android %s", name, info.ID, info.Android)
	if info.Simulated {
		summary += d.say(", simulated", "，模拟手机")
	}
	return passed(summary).at(info.ID)
}

// unopened says why none of phones could be opened.
func (d Doctor) unopened(phones []android.Listing, err error) Check {
	wanted := cmp.Or(d.Settings.DeviceID, d.Getenv("ANDROID_SERIAL"))
	ids := make([]string, len(phones))
	for i, p := range phones {
		ids[i] = p.ID
	}
	i := slices.IndexFunc(
		ids,
		func(id string) bool { return wanted == "" || id == wanted || id == adb.WithPort(wanted) },
	)
	switch {
	case i < 0 && adb.Wireless(wanted):
		return failed(
			d.say("%s is not connected", "%s 未连接", wanted),
			d.say("Run `phoneagent --connect %s`.", "请运行 `phoneagent --connect %s`。", wanted),
		).at(wanted)
	case len(phones) == 0:
		return failed(d.say("no phone is connected", "没有已连接的手机"), d.plugInCure())
	case i < 0:
		return failed(
			d.say("%s is not connected", "%s 未连接", wanted),
			d.say(
				"Plug it in, or choose another with --device-id: %s",
				"请连接它，或用 --device-id 另选一台：%s",
				strings.Join(ids, ", "),
			),
		).at(wanted)
	case wanted == "" && len(phones) > 1:
		return failed(d.say("several phones are connected", "连接了多台手机"),
			d.say("Choose one with --device-id: %s", "请用 --device-id 选择一台：%s", strings.Join(ids, ", ")))
	}
	return d.unready(phones[i], err).at(ids[i])
}

func (d Doctor) plugInCure() string {
	cure := d.say("On the phone, tap Settings > About phone > Build number seven times.\n"+
		"Turn on USB debugging in Developer options.\n"+
		"Plug it in with a data cable, or use `phoneagent pair` for Wi-Fi.",
		"在手机的“设置 > 关于手机”中连续点击“版本号”七次。\n"+
			"在“开发者选项”中开启“USB 调试”。\n"+
			"用数据线连接手机，或用 `phoneagent pair` 通过 Wi-Fi 连接。")
	if d.System == Windows {
		cure += d.say("\nIf it still does not show, install its maker's USB driver.", "\n如果仍然找不到，请安装手机厂商的 USB 驱动。")
	}
	return cure
}

func (d Doctor) unready(p android.Listing, err error) Check {
	switch p.State {
	case adb.Unauthorized:
		return failed(
			d.say("%s has not authorised this computer", "%s 尚未授权这台电脑", p.ID),
			d.say(
				"Unlock it and accept “Allow USB debugging?”.\n"+
					"If no prompt shows, revoke USB debugging authorisations "+
					"in Developer options and plug it in again.",
				"请解锁手机，在“允许 USB 调试吗？”中点“允许”。\n若没有弹窗，请在“开发者选项”中撤销 USB 调试授权，再重新连接。",
			),
		)
	case adb.NoPermissions:
		return failed(d.say("this user may not open the USB device %s", "当前用户无权访问 USB 设备 %s", p.ID), d.udevCure())
	case adb.Offline:
		cure := d.say("Plug it in again, or turn USB debugging off and on.", "请重新插拔数据线，或关闭再开启“USB 调试”。")
		if p.Wireless {
			cure = d.say(
				"Wake it, check its Wi-Fi, "+
					"and run `phoneagent --connect` with the address that Wireless debugging shows.",
				"请唤醒手机并检查 Wi-Fi，再用“无线调试”中显示的地址运行 `phoneagent --connect`。",
			)
		}
		return failed(d.say("%s is offline", "%s 处于离线状态", p.ID), cure)
	}
	return failed(
		d.say("%s cannot be used", "%s 无法使用", p.ID),
		d.say(
			"It has to run Android 7 or later, and to have finished starting.",
			"手机须为 Android 7 或更高版本，并已完成开机。",
		),
	).because(err)
}
