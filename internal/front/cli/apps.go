package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/phoneagent/phoneagent/apps"
	"github.com/phoneagent/phoneagent/internal/run/config"
	"github.com/phoneagent/phoneagent/internal/text"
	"github.com/phoneagent/phoneagent/phone"
	"github.com/phoneagent/phoneagent/phone/android"
)

// addApps adds the apps command, and Open-AutoGLM's --list-apps.
func (a *app) addApps(root *cobra.Command) {
	cmd := &cobra.Command{Use: "apps", Short: "List the phone's apps, or trust one"}
	cmd.AddCommand(a.appsList(), a.appsTrust())
	root.AddCommand(cmd)

	list := root.Flags().Bool("list-apps", false, "list the apps that are known by name, and exit")
	config.ListUnder(root.Flags(), config.PhoneTitle, "list-apps")
	a.shortcuts = append(a.shortcuts, func(cmd *cobra.Command, s *config.Settings) (bool, error) {
		if !*list {
			return false, nil
		}
		return true, a.printApps(cmd, apps.NewCatalog(s.Apps).All())
	})
}

func (a *app) appsList() *cobra.Command {
	cmd := &cobra.Command{
		Use: "list", Short: "List the phone's apps, with the names that launch them", Args: cobra.NoArgs,
		Long: `List the phone's apps, with the names that launch them.

The first time, the name under each icon is read from the app itself, which
takes a while. Later runs use what was read.`,
	}
	config.AddFlags(cmd.Flags(), config.Phone, "device-id")
	known := cmd.Flags().Bool("catalog", false, "list the built-in catalogue and your additions, with no phone")
	cmd.Flags().Bool("json", false, "print the apps as a JSON array")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		s, err := a.settings(cmd)
		if err != nil {
			return err
		}
		catalog := apps.NewCatalog(s.Apps).All()
		if *known {
			return a.printApps(cmd, catalog)
		}
		return withPhone(cmd.Context(), s, true, func(d *android.Device) error {
			installed, err := d.Apps(cmd.Context(), phone.AppsRequest{Names: true})
			if err != nil {
				return err
			}
			return a.printApps(cmd, withCatalogNames(installed, catalog))
		})
	}
	return cmd
}

func withCatalogNames(installed, catalog []apps.App) []apps.App {
	list := make([]apps.App, len(installed))
	for i, app := range installed {
		list[i].Package = app.Package
		all := appNames(app)
		if j := slices.IndexFunc(catalog, func(c apps.App) bool { return c.Package == app.Package }); j >= 0 {
			known := func(name string) bool { return slices.Contains(all, name) }
			all = append(all, slices.DeleteFunc(appNames(catalog[j]), known)...)
		}
		if len(all) > 0 {
			list[i].Name, list[i].Aliases = all[0], all[1:]
		}
	}
	return list
}

func appNames(app apps.App) []string {
	return slices.DeleteFunc(append([]string{app.Name}, app.Aliases...), func(name string) bool { return name == "" })
}

func (a *app) printApps(cmd *cobra.Command, list []apps.App) error {
	if wantsJSON(cmd) {
		return a.printJSON(list)
	}
	var rows [][]string
	for _, app := range list {
		rows = append(rows, []string{app.Package, strings.Join(appNames(app), ", ")})
	}
	_, err := fmt.Fprint(a.Stdout, text.Table(rows))
	return err
}
