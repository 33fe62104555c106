# A Cortex-M3 with newlib-nano, run under QEMU.
set(BOARD cortex_m3)
set(CMAKE_SYSTEM_NAME Generic)
set(CMAKE_SYSTEM_PROCESSOR arm)
set(CMAKE_C_COMPILER arm-none-eabi-gcc)
set(CMAKE_CXX_COMPILER arm-none-eabi-g++)
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)

set(CMAKE_C_FLAGS_INIT "-mcpu=cortex-m3 -mthumb --specs=nano.specs -Os -ffunction-sections -fdata-sections")
set(CMAKE_CXX_FLAGS_INIT "${CMAKE_C_FLAGS_INIT}")
set(CMAKE_EXE_LINKER_FLAGS_INIT
    "-Wl,--gc-sections -nostartfiles -T \"${CMAKE_CURRENT_LIST_DIR}/../boards/cortex_m3.ld\"")

set(CMAKE_CROSSCOMPILING_EMULATOR
    qemu-system-arm -M mps2-an385 -display none -monitor none -serial none
    -chardev stdio,id=out -semihosting-config enable=on,chardev=out -kernel)
