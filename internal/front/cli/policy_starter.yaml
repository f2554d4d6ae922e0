# {{intro}}
version: 1

## {{rules}}
rules:
  ## {{small_transfers}}
  # - {kind: transfer, max_amount: 50, max_total: 200, verdict: allow}
  ## {{other_payments}}
  # - {kind: payment, verdict: ask}
  ## {{passwords}}
  # - {kind: password, verdict: countdown, countdown: 5s}
  # - {kind: code, verdict: notify}
  ## {{own_button}}
  # - {app: com.example.home, label: [unlock door, 开门], verdict: block}

## {{trusted}}
trusted:
  # - package: com.company.bank.test
  #   credentials: true    # {{credentials}}
  #   irreversible: true   # {{irreversible}}
  #   see: true            # {{see}}
  #   permissions: [camera]

## {{secrets}}
secrets:
  # BANK_PASSWORD: {apps: [com.company.bank.test], fields: [password]}

## {{limits}}
# max_irreversible: 10
# only_apps: [com.company.bank.test]

## {{hooks}}
hooks:
  # before: [[/usr/local/bin/check-step, --strict]]
  # after: [[/usr/local/bin/log-step]]
