name: test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - uses: actions/setup-node@v5
        with:
          node-version: 20
      # The runner already has Firefox and geckodriver.
      - run: sudo apt-get update && sudo apt-get install -y nginx webkit2gtk-driver xvfb
      - run: bash .ci/run
