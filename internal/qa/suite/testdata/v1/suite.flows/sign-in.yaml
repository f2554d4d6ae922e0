version: 1
task: "Sign in as {{user}} with {{secret:password}}"
vars: {user: demo}
steps:
  - type: "{{user}}"
    screen: {app: com.example.bank}
  - done: true
    screen: {app: com.example.bank}
