# For the checks that need a fresh Debian, which source this file. They need root, debootstrap and Xvfb.

# Runs the calling script again with an empty folder in FRESH, and with mounts of its own, which end with it.
rerun_with_fresh_folder() {
    FRESH=$(mktemp -d -p /var/tmp)
    trap 'rm -rf --one-file-system "$FRESH"' EXIT
    FRESH=$FRESH unshare --mount "$0" "$@"
    exit
}

# Fills FRESH with the least of Debian's release $1, a user, and the sample in /tmp.
make_root() {
    local mirror folder
    chmod 755 "$FRESH"
    mirror=$(apt-get indextargets --format '$(REPO_URI)' "Codename: $(. /etc/os-release && echo "$VERSION_CODENAME")" | sort -u | head -n 1)
    debootstrap --variant=minbase "$1" "$FRESH" "$mirror" >/dev/null
    for folder in proc sys dev; do mount --rbind /$folder "$FRESH/$folder"; done
    cp "$root"/resources/sample/sample* "$FRESH/tmp"
    chroot "$FRESH" sh -c 'apt-get update -qq && useradd -m user'
}

install_in_root() {
    chroot "$FRESH" env LC_ALL=C DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@" >/dev/null
}

# Runs a command, which may start with NAME=VALUE, as that user.
as_user() {
    chroot --userspec=user:user "$FRESH" env -i PATH=/usr/bin LANG=C.UTF-8 HOME=/home/user "$@"
}

# Starts an X server outside the root and sets DISPLAY. Programs inside reach it through its abstract socket.
start_x_server() {
    local number
    read -r number < <(exec Xvfb -displayfd 1 -ac -screen 0 1366x768x24 2>/dev/null)
    servers+=($!)
    trap 'kill "${servers[@]}"' EXIT
    DISPLAY=:$number
}

# Starts the window with this command, and waits until it has shown the sample's matte.
window_makes_matte() {
    local line found=1
    while read -r line; do
        echo "$line" >&2
        [[ $line != 'flyaway: matte' ]] || { found=0 && break; }
    done < <(as_user QT_LOGGING_RULES=flyaway.debug=true sh -c 'echo $$ >/tmp/window && exec timeout 180 env "$@" --sample' - "$@" 2>&1)
    kill "$(cat "$FRESH/tmp/window")"
    return $found
}

# Debian's GCC and CMake are too old, so the root is lent ours, which must lie outside /usr.
lend_tools() {
    local runtime folder
    runtime=$(dirname "$(realpath "$(c++ -print-file-name=libstdc++.so.6)")")
    for folder in "$(realpath "$(dirname "$(c++ -print-libgcc-file-name)")/../../../..")" \
        "$(realpath "$(dirname "$(realpath "$(command -v cmake)")")/..")"; do
        mount --mkdir --bind -o ro "$folder" "$FRESH$folder"
    done
    cp -P $(command -v c++ cmake ctest) "$FRESH/usr/local/bin"
    echo "$runtime" >"$FRESH/etc/ld.so.conf.d/00-gcc.conf"
    chroot "$FRESH" ldconfig
}

# In a clone of the last commit.
run_readme_commands() {
    lend_tools
    git clone -q --bare "$root" "$FRESH/tmp/flyaway.git"
    install_in_root git
    chroot "$FRESH" env -i PATH=/usr/local/bin:/usr/sbin:/usr/bin HOME=/root sh -c \
        'git clone -q file:///tmp/flyaway.git /tmp/flyaway && cd /tmp/flyaway && ./dev run && ./dev test'
}
