version: 1
name: Every key
lang: en
app:
  package: com.example.bank
  sha256: 5f1d0c6f0e3a4b2c9d8e7f605142332415069788796a5b4c3d2e1f0011223344
  credentials: true
  irreversible: true
  see: true
  permissions: [camera]
secrets: [password]
code: 012345
vars: {user: demo, amount: 5}
setup: [stop, clear, {grant: camera}, launch]
limits: {steps: 30, time: 3m, irreversible: 0, wait: 5s}
cases:
  - name: sign in
    task: Sign in as {{user}} with {{secret:password}}
    checks:
      - text: Hello, {{user}}
      - no_text: Error
      - pattern: ^Balance \d+$
      - app: com.example.bank
      - activity: .HomeActivity
      - element: {id: remember, text: Remember me, value: "", enabled: true, checked: false, selected: false, focused: true}
  - name: pay {{account}}
    task: Pay {{amount}} to {{account}}
    rows: payments.csv
    code:
      command: ./sms --last {{device}}
    limits: {irreversible: 2}
    retry_safe: true
    checks:
      - command: [./ledger, "{{device}}", "{{account}}"]
        exit: 3
  - name: shop
    task: Buy a {{item}}
    vars: {item: mug}
    setup: []
    skip: not built yet
    checks:
      - refused: payment
