package cli

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"os"
	"time"

	"github.com/spf13/pflag"
	"go.temporal.io/api/serviceerror"
	"go.temporal.io/sdk/client"
	"go.temporal.io/sdk/contrib/envconfig"
	"go.temporal.io/sdk/log"

	"github.com/phoneagent/phoneagent/internal/run/config"
	"github.com/phoneagent/phoneagent/internal/run/exit"
	"github.com/phoneagent/phoneagent/internal/say"
)

// server says which Temporal server to use. The flags are those of Temporal's
// own command, and beat its variables, which beat its config file.
type server struct {
	address, namespace, apiKey string
	profile, configFile        string
	tls                        envconfig.ClientConfigTLS
	useTLS                     bool
	flags                      *pflag.FlagSet
}

func (s *server) addFlags(fs *pflag.FlagSet) {
	s.flags = fs
	fs.StringVar(&s.address, "address", "",
		"`HOST:PORT` of the Temporal server, or TEMPORAL_ADDRESS (default localhost:7233)")
	fs.StringVarP(&s.namespace, "namespace", "n", "",
		"Temporal's `NAMESPACE`, or TEMPORAL_NAMESPACE (default \"default\")")
	fs.StringVar(&s.apiKey, "api-key", "", "`KEY` for Temporal; TEMPORAL_API_KEY keeps it out of the process list")
	fs.BoolVar(&s.useTLS, "tls", false, "use TLS, as a key or a --tls-* flag does too")
	fs.StringVar(&s.tls.ClientCertPath, "tls-cert-path", "", "`FILE` with the client's certificate")
	fs.StringVar(&s.tls.ClientKeyPath, "tls-key-path", "", "`FILE` with that certificate's key")
	fs.StringVar(&s.tls.ServerCACertPath, "tls-ca-path", "", "`FILE` with the server's certificate authority")
	fs.StringVar(&s.tls.ServerName, "tls-server-name", "", "`NAME` to expect in the server's certificate")
	fs.StringVar(&s.profile, "profile", "", "use this `PROFILE` of Temporal's config file")
	fs.StringVar(&s.configFile, "config-file", "", "Temporal's config `FILE` (default its temporal.toml)")
	config.ListUnder(fs, "Temporal flags:", "address", "namespace", "api-key", "tls", "tls-cert-path", "tls-key-path",
		"tls-ca-path", "tls-server-name", "profile", "config-file")
}

func (s *server) options() (client.Options, error) {
	if _, err := os.Stat(s.configFile); s.configFile != "" && err != nil {
		return client.Options{}, say.Errorf("--config-file: %w", err)
	}
	p, err := envconfig.LoadClientConfigProfile(envconfig.LoadClientConfigProfileOptions{
		ConfigFilePath: s.configFile, ConfigFileProfile: s.profile,
	})
	if err != nil {
		return client.Options{}, say.Errorf("reading Temporal's settings: %w", err)
	}
	s.address = cmp.Or(s.address, p.Address, client.DefaultHostPort)
	s.namespace = cmp.Or(s.namespace, p.Namespace, client.DefaultNamespace)
	p.Address, p.Namespace, p.APIKey = s.address, s.namespace, cmp.Or(s.apiKey, p.APIKey)

	own := s.tls
	hasTLSFlag := cmp.Or(own.ClientCertPath, own.ClientKeyPath, own.ServerCACertPath, own.ServerName) != ""
	if s.flags.Changed("tls") || hasTLSFlag {
		t := cmp.Or(p.TLS, &envconfig.ClientConfigTLS{})
		t.Disabled = s.flags.Changed("tls") && !s.useTLS
		t.ServerName = cmp.Or(own.ServerName, t.ServerName)
		override := func(flag string, path *string, data *[]byte) {
			if flag != "" {
				*path, *data = flag, nil
			}
		}
		override(own.ClientCertPath, &t.ClientCertPath, &t.ClientCertData)
		override(own.ClientKeyPath, &t.ClientKeyPath, &t.ClientKeyData)
		override(own.ServerCACertPath, &t.ServerCACertPath, &t.ServerCACertData)
		p.TLS = t
	}
	return p.ToClientOptions(envconfig.ToClientOptionsRequest{})
}

// client returns a client that connects at its first call, so that a mistake in
// a command is reported whether or not there is a server.
func (s *server) client(logs slog.Handler) (client.Client, error) {
	opts, err := s.options()
	if err != nil {
		return nil, err
	}
	opts.Logger = sdkLogger{log.NewStructuredLogger(slog.New(logs))}
	return client.NewLazyClient(opts)
}

const reachTimeout = 10 * time.Second

// reach fails quickly where a first call would retry for a minute.
func (c call) reach() error {
	ctx, cancel := context.WithTimeout(c.ctx, reachTimeout)
	defer cancel()
	_, err := c.farm.CheckHealth(ctx, nil)
	if err == nil || denied(err) {
		return nil // A key may be good for the namespace alone. If it is bad, the next call says so.
	}
	return say.Errorf("cannot reach a Temporal server at %s: "+
		"start one with `temporal server start-dev --db-filename farm.db`, "+
		"or name yours with --address (and --tls if it needs that)\n%w", c.server.address, err)
}

func denied(err error) bool { return errors.As(err, new(*serviceerror.PermissionDenied)) }

// explain adds the cure to the server's errors.
func (s *server) explain(err error) error {
	switch {
	case errors.As(err, new(*serviceerror.NamespaceNotFound)):
		return exit.Misusef("%s has no namespace %q: name another with --namespace, "+
			"or run `temporal operator namespace create -n %[2]s`", s.address, s.namespace)
	case errors.Is(err, context.DeadlineExceeded), errors.As(err, new(*serviceerror.DeadlineExceeded)),
		errors.As(err, new(*serviceerror.Unavailable)):
		return say.Errorf("%s did not answer, and may have acted all the same: "+
			"see `phonefarm status` before trying again: %w", s.address, err)
	case denied(err):
		return say.Errorf("%s refused: check TEMPORAL_API_KEY and the certificate: %w", s.address, err)
	}
	return err
}

// sdkLogger leaves out what the SDK logs as an error each time that a workflow
// stops following a task, as it does to pass on an answer.
type sdkLogger struct{ log.Logger }

func (l sdkLogger) Error(message string, keysAndValues ...any) {
	for _, v := range keysAndValues {
		if err, ok := v.(error); ok && errors.Is(err, context.Canceled) {
			return
		}
	}
	l.Logger.Error(message, keysAndValues...)
}

// sdkLog shows a worker the SDK's warnings. Other commands report their own errors.
func (a *app) sdkLog(worker bool) slog.Handler {
	if !worker {
		return slog.DiscardHandler
	}
	return a.logHandler(slog.LevelWarn)
}

func (a *app) logHandler(level slog.Level) slog.Handler {
	if a.json {
		return slog.NewJSONHandler(a.Stderr, &slog.HandlerOptions{Level: level})
	}
	return slog.NewTextHandler(a.Stderr, &slog.HandlerOptions{Level: level, ReplaceAttr: a.translateAttr})
}

// translateAttr puts a log's message and its errors into the reader's language.
func (a *app) translateAttr(_ []string, attr slog.Attr) slog.Attr {
	if err, ok := attr.Value.Any().(error); ok {
		return slog.String(attr.Key, say.Error(a.lang, err))
	}
	if attr.Key == slog.MessageKey {
		return slog.String(attr.Key, say.Phrase(attr.Value.String()).In(a.lang))
	}
	return attr
}
