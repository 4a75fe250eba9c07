# shellcheck shell=bash
# The Debian and Ubuntu packages that each kind of work needs.

os_field() { sed -n "s/^$1=//p" /etc/os-release | tr -d '"'; }

packages_for() {
  local boost=''
  case $(os_field VERSION_CODENAME) in
    bookworm) boost=1.81 ;; # Its default Boost is too old.
    noble) boost=1.83 ;;
  esac
  case $1 in
    build)
      echo g++ cmake lld locales ninja-build pkgconf python3 tzdata \
        "libboost$boost-dev" "libboost-json$boost-dev" "libboost-program-options$boost-dev" "libboost-url$boost-dev" \
        libarchive-dev libcctz-dev libcjose-dev libcmark-gfm-dev libcmark-gfm-extensions-dev libcrypt-dev \
        libcurl4-openssl-dev libfmt-dev libicu-dev libjansson-dev libjs-katex libkainjow-mustache-dev libnats-dev \
        libpugixml-dev libseccomp-dev libsqlite3-dev libssl-dev libxml2-dev libyaml-dev zlib1g-dev
      [[ -x /usr/bin/javac ]] || echo default-jdk-headless
      ;;
    package) echo dpkg-dev file ;;
    test-libraries) echo libgmock-dev libgtest-dev librapidcheck-dev ;;
    test)
      echo curl libjs-codemirror nats-server openssl python3-cryptography python3-jwt python3-numpy socat time util-linux
      echo catch2 doctest-dev junit4 junit5 make poppler-utils python3-pytest valgrind
      # Ubuntu has Chromium only as a snap, which cannot see the tests' files.
      [[ $(os_field ID) == ubuntu ]] || echo chromium chromium-driver python3-selenium
      ;;
    languages) # Tested where installed.
      echo fp-compiler golang-go pypy3 rustc "$([[ -x /usr/bin/node ]] || echo nodejs)"
      echo ghc kotlin lua5.4 mono-mcs node-typescript perl php-cli r-base-core ruby sqlite3
      ;;
    lint) echo clang-format-19 clang-tidy-19 eslint flake8 git junit4 junit5 mypy node-typescript shellcheck ;;
    fuzz) echo clang-19 libclang-rt-19-dev ;;
    fresh) echo debian-archive-keyring git mmdebstrap mount util-linux ;;
  esac
}

# On Debian 12, Boost 1.81's headers displace those of 1.74, and with them whatever needs those, such as python3-scipy.
confirm_removals() {
  local removed answer
  removed=$(apt-get install --simulate --no-install-recommends "$@" | awk '/^Remv / { printf " %s", $2 }') || return 0
  [[ -n $removed ]] || return 0
  echo "dev: apt must remove these to do so; you can install them again once you have the .deb:$removed" >&2
  [[ -t 0 ]] || return 0
  read -r -p "dev: go on? [y/N] " answer
  [[ $answer == [yY]* ]] || exit 1
}

install_packages() {
  if ! command -v apt-get >/dev/null; then
    echo "dev: this is not Debian or Ubuntu; install the packages in scripts/packages.sh yourself" >&2
    return
  fi
  local kind package installed missing=() as_root=()
  installed=$(dpkg-query --show --showformat='${db:Status-Status} ${Package}\n')
  for kind in "$@"; do
    for package in $(packages_for "$kind"); do
      grep -qxF "installed $package" <<<"$installed" || missing+=("$package")
    done
  done
  [[ ${#missing[@]} -gt 0 ]] || return 0

  if [[ $EUID -eq 0 ]]; then
    echo "dev: installing ${missing[*]}" >&2
  elif command -v sudo >/dev/null; then
    echo "dev: using sudo, only to install ${missing[*]}" >&2
    as_root=(sudo)
  else
    echo "dev: packages are missing and there is no sudo; as root, run: apt-get install ${missing[*]}" >&2
    exit 1
  fi
  "${as_root[@]}" apt-get update -qq >&2 || echo "dev: going on with the package lists that are here" >&2
  confirm_removals "${missing[@]}"
  # A machine that has just been started is often busy with its own upgrades.
  if ! "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends \
    -o DPkg::Lock::Timeout=600 "${missing[@]}" >&2; then
    echo "dev: the packages could not be installed. The project needs Debian 12 or Ubuntu 24.04, or a later one;" \
      "on Ubuntu also \`universe\`, which \`sudo add-apt-repository universe\` turns on" >&2
    exit 1
  fi
}
