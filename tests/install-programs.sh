#!/usr/bin/env bash
# Installs the programs that the tests drive, if any is missing. `make test` runs it.
set -euo pipefail
cd "$(dirname "$0")/.."

packages=(chromium firefox-esr webkit2gtk-driver xvfb fonts-noto-cjk fonts-noto-color-emoji
  postgresql pgbouncer nats-server nginx-light gcc libc6-dev git make openssl)
if ! command -v apt-get >/dev/null; then
  echo "This is not Debian, so install your system's packages for these yourself: ${packages[*]} geckodriver"
  exit
fi

missing=()
for package in "${packages[@]}"; do
  dpkg-query -W -f='${Status}' "$package" 2>/dev/null | grep -q 'ok installed' || missing+=("$package")
done
if ((${#missing[@]})); then
  echo "==> Installing ${missing[*]}"
  sudo=$([ "$(id -u)" = 0 ] || echo sudo)
  $sudo apt-get update -qq
  $sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}"
fi

# Debian has no driver for Firefox, so it comes from conda-forge.
if ! command -v geckodriver >/dev/null && [ ! -x .venv/bin/geckodriver ]; then
  if ! command -v micromamba >/dev/null; then
    echo "The Firefox test needs geckodriver on PATH, or micromamba to install it." >&2
    exit 1
  fi
  echo "==> Installing geckodriver"
  micromamba create --quiet --yes --prefix "$PWD/.venv/gecko" --override-channels --channel conda-forge geckodriver
  mkdir -p .venv/bin
  ln -sf ../gecko/bin/geckodriver .venv/bin/
fi
