# phoneagent's policy. As it stands, this file changes nothing: the gate asks
# before it pays, sends, deletes, installs, grants or types a credential.
# Take the "# " off the lines that you want, and try them with
# `phoneagent policy check`.
version: 1

## The first rule that matches an action gives its verdict.
##   Conditions: app, activity, kind, risk, rule, label, message,
##               min_amount, max_amount, max_total, currency
##   Kinds:      payment, transfer, send, call, delete, install, permission,
##               password, code, card, sign_in, navigate, typing, flagged, unknown
##   Verdicts:   allow, notify, countdown, ask, takeover, block
rules:
  ## Transfers of up to 50 pass, until the run has moved 200.
  # - {kind: transfer, max_amount: 50, max_total: 200, verdict: allow}
  ## Other payments ask, even with --yes or in a trusted app.
  # - {kind: payment, verdict: ask}
  ## Passwords go on after a countdown, and codes only notify.
  # - {kind: password, verdict: countdown, countdown: 5s}
  # - {kind: code, verdict: notify}
  ## A button of your own to hold back.
  # - {app: com.example.home, label: [unlock door, 开门], verdict: block}

## Apps whose built-in questions are answered for them.
## `phoneagent apps trust PKG` writes an entry that is pinned to the app's certificate.
trusted:
  # - package: com.company.bank.test
  #   credentials: true    # Type passwords and codes, and sign in.
  #   irreversible: true   # Pay, send and delete, within the quota.
  #   see: true            # Show its protected screens as wireframes.
  #   permissions: [camera]

## Where each --secret may be typed.
secrets:
  # BANK_PASSWORD: {apps: [com.company.bank.test], fields: [password]}

## The most irreversible actions in one run, and the only apps that may be used.
# max_irreversible: 10
# only_apps: [com.company.bank.test]

## Commands that get each step as JSON. One that fails before a step refuses it.
hooks:
  # before: [[/usr/local/bin/check-step, --strict]]
  # after: [[/usr/local/bin/log-step]]
