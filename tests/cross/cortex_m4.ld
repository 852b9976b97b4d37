/* QEMU's mps2-an386 board, with everything in its first block of RAM. */
MEMORY { RAM (rwx) : ORIGIN = 0, LENGTH = 4M }
SECTIONS {
    .text : {
        LONG(ORIGIN(RAM) + LENGTH(RAM)) /* The vector table: the first stack pointer, then where to start. */
        LONG(_start | 1)
        *(.text*)
    } > RAM
    .data : { *(.rodata*) *(.data*) } > RAM
    .bss : { __bss_start__ = .; *(.bss*) *(COMMON) __bss_end__ = .; } > RAM
    end = .;
    __end__ = .;
}
