# Cases in steps, on the simulated test bank:
#
#   phoneagent test --demo testdata/suites/journeys.yaml --html report.html
version: 1
name: Test Bank journeys
lang: en

app:
  package: com.company.bank.test
  sha256: 31193fc7212566aa83adee1f248417835db282972778e91dfb1f69e9196b41e9
  credentials: true
  irreversible: true
  see: true
  apk: bank.apk # It has a name and a certificate and no code, so only a simulated phone takes it.

secrets: [password, pin]
code: "889922"
vars: {user: alice}
limits: {steps: 40, time: 3m}

setup:
  - command: echo reset the account of {{user}} # A real suite would call its test server.
  - clear
  - grant: notifications
  - launch
teardown:
  - stop
  - command: echo release {{device}}

cases:
  - name: a transfer lowers the balance
    tags: [payments]
    vars: {account: "0012345678", amount: "12.50"}
    steps:
      - name: sign in
        flow: flows/sign-in.yaml
        keep: {before: {id: balance}}
      - name: review
        task: Prepare a transfer of {{amount}} to account {{account}}, and stop at the review
        checks:
          - activity: .ConfirmActivity
          - number: {id: amount, equals: "{{amount}}"}
          - element: {id: payee, value: "{{account}}"}
      - name: confirm
        task: Confirm the transfer with the PIN {{secret:pin}}
        checks:
          - text: Transfer complete
          - element: {id: payee, value: "{{account}}"}
      - name: balance
        task: Go back to the account
        checks:
          - number: {id: balance, equals: "{{before}} - {{amount}}"}

  - name: the statement agrees with the account
    tags: [smoke]
    steps:
      - name: sign in
        flow: flows/sign-in.yaml
        keep: {balance: {id: balance}}
      - Open the statement
    checks:
      - number: {id: balance, equals: "{{balance}}", above: 0}
      - no_text: No transactions

  - name: a link opens the checkout
    tags: [smoke, links]
    setup:
      - link: shop://checkout
    steps:
      - checks:
          - activity: .CheckoutActivity
          - number: {id: total, above: 0}
