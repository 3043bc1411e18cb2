# What ./run and tests/run share: installing what is missing, and building.
#
# A need is "KIND:NAME=PACKAGES": a command, a pkg-config module or a file, with the Debian packages
# that bring it, joined by commas.

# shellcheck disable=SC2034 # the scripts that source this file use these
PROGRAM_NEEDS=(
    'command:cc=gcc,libc6-dev' command:meson=meson command:ninja=ninja-build command:pkg-config=pkg-config
    module:libxxhash=libxxhash-dev module:jansson=libjansson-dev module:libpng=libpng-dev
    module:zlib=zlib1g-dev module:libzstd=libzstd-dev module:expat=libexpat1-dev
)
VIEWER_NEEDS=(
    module:sdl2=libsdl2-dev module:SDL2_ttf=libsdl2-ttf-dev module:cglm=libcglm-dev
    file:/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf=fonts-dejavu-core
)

say() {
    echo "throng: $*" >&2
}

has() {
    local name=${1#*:}
    case $1 in
    command:*) command -v "$name" >/dev/null ;;
    module:*) pkg-config --exists "$name" 2>/dev/null ;;
    file:*) compgen -G "$name" >/dev/null ;;
    esac
}

install_packages() {
    local as_root=()
    ((EUID == 0)) || as_root=(sudo)
    has command:apt-get && has "command:${as_root[0]:-env}" || return
    say "installing with apt: $*"
    # Lists that are there may still serve when one source cannot be reached.
    "${as_root[@]}" apt-get -qq update >&2 || true
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get -qq -o Dpkg::Use-Pty=0 install --no-install-recommends "$@" </dev/null >/dev/null
}

# Installs the needs that are missing. Fails, naming them, where it cannot.
provide() {
    local need seen=' ' names=() packages=() more
    for need in "$@"; do
        [[ $seen != *" $need "* ]] || continue
        seen+="$need "
        has "${need%%=*}" && continue
        IFS=, read -ra more <<<"${need#*=}"
        packages+=("${more[@]}")
        need=${need%%=*}
        names+=("${need#*:}")
    done
    ((${#packages[@]} > 0)) || return 0
    install_packages "${packages[@]}" && return
    say "missing: ${names[*]}"
    say "on Debian and Ubuntu these come in: ${packages[*]}"
    return 1
}

# Configures the project in a directory, with Meson options, and speaks only on failure.
configure() {
    local directory=$1 again=() output
    shift
    [[ ! -f $directory/build.ninja ]] || again=(--reconfigure)
    output=$(meson setup "${again[@]}" "$directory" "$@" 2>&1) && return
    echo "$output" >&2
    return 1
}
