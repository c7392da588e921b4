version: 1
default_environment: local
environments:
  local: {base_url: "http://localhost:8000", mailpit: "http://localhost:8025"}
  staging: {base_url: "https://staging.example.com", device: Pixel 7}
base_url: http://localhost:9000
mailpit: http://localhost:9025
vars:
  password: {secret: SAMPLE_PASSWORD}
viewport: 1440x900
device: iPad Mini
locale: en-GB
timezone: Europe/London
headers: {X-Test-Run: sample}
basic_auth: {username: qa, password: {secret: SAMPLE_PASSWORD}}
allowed_origins: [https://pay.example.com]
allowed_errors: [ResizeObserver loop]
logins:
  customer: {spec: sign-in.yaml, lasts: 30 minutes}
  admin: {state: admin-state.json}
oracles:
  consistency: fail
  claims: note
  accessibility: note
  visual: "off"
  wcag: AAA
  impact: critical
  masks: [.clock]
confidence: {floor: 0.5, false_pass_target: 1%}
