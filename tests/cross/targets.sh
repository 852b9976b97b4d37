# The three other targets: what assay needs to compile for each, with Debian's headers.
# shellcheck shell=bash disable=SC2034
cortex_m4=(-mcpu=cortex-m4 -mthumb -mfloat-abi=soft)

# Sets `triple` and `flags` for aarch64, cortex-m4 or wasm32.
choose_target() {
    case $1 in
    aarch64) triple=aarch64-linux-gnu flags=() ;;
    wasm32) triple=wasm32-wasi flags=(-fno-exceptions) ;;
    cortex-m4)
        triple=thumbv7em-none-eabi
        # Clang does not look for GCC's headers on bare metal.
        mapfile -t flags < <(arm-none-eabi-g++ "${cortex_m4[@]}" -E -v -x c++ /dev/null 2>&1 |
            sed -n '/gcc.*[0-9]\/include\(-fixed\)\?$/d; s|^ \(/[^ ]*\)$|-isystem\1|p')
        flags+=("${cortex_m4[@]}" -fno-exceptions)
        ;;
    esac
}
