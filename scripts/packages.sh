# shellcheck shell=bash
# Sourced by the other scripts: installs the system packages that Zivot needs.

BUILD_PACKAGES=(gcc libc6-dev)
WINDOW_PACKAGES=(
    libvulkan1
    libx11-6 libx11-xcb1 libxcb1 libxcursor1 libxi6
    libxkbcommon0 libxkbcommon-x11-0 libwayland-client0
)
# Mesa drives AMD and Intel cards, and brings lavapipe for a machine with none.
DRIVER_PACKAGES=(mesa-vulkan-drivers)

# Installs those of the named packages that are missing, after saying which.
install_missing() {
    if ! command -v apt-get >/dev/null; then
        echo "This system has no apt, so nothing is installed. On Debian, Zivot needs: $*" >&2
        return
    fi
    local package missing=() as_root=()
    for package in "$@"; do
        if ! dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null | grep -qx installed; then
            missing+=("$package")
        fi
    done
    if [ ${#missing[@]} -eq 0 ]; then
        return
    fi
    echo "Installing with apt: ${missing[*]}" >&2
    if [ "$(id -u)" -ne 0 ]; then
        if ! command -v sudo >/dev/null; then
            echo "There is no sudo. As root, run: apt-get install ${missing[*]}" >&2
            exit 1
        fi
        as_root=(sudo)
    fi
    # One broken source should not stop an install from the others.
    "${as_root[@]}" apt-get update -qq </dev/null >&2 || true
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends "${missing[@]}" </dev/null >&2
}

# Installs what building and opening the window take, and any further packages named.
install_for_zivot() {
    if ! command -v cargo >/dev/null; then
        echo "Zivot needs Rust 1.95 or later: see https://rustup.rs" >&2
        exit 1
    fi
    local drivers=("${DRIVER_PACKAGES[@]}")
    # A Vulkan driver of any make will do.
    if compgen -G '/usr/share/vulkan/icd.d/*.json' >/dev/null || compgen -G '/etc/vulkan/icd.d/*.json' >/dev/null; then
        drivers=()
    fi
    install_missing "${BUILD_PACKAGES[@]}" "${WINDOW_PACKAGES[@]}" "${drivers[@]}" "$@"
}

# Prints Zivot's licence and those of the crates in it. Arguments go to `cargo tree`.
licences() {
    cat LICENSE
    printf '\nThe program is built from these crates, each under its own licence:\n\n'
    cargo tree --locked --edges normal,no-proc-macro --prefix none --no-dedupe --format '{p}: {l}' "$@" |
        grep -v '^zivot ' | sort -u
    printf '\nIt also has Lua 5.4, from Lua.org at PUC-Rio, under the MIT licence.\n'
}

version() {
    sed -n 's/^version = "\(.*\)"$/\1/p' Cargo.toml
}
