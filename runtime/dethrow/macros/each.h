// DETHROW_EACH(M, a, b) is M(a) M(b), for up to 64 arguments.
#ifndef DETHROW_EACH_H
#define DETHROW_EACH_H
#pragma GCC system_header

#define DETHROW_PASTE_NOW(a, b) a##b
#define DETHROW_PASTE(a, b) DETHROW_PASTE_NOW(a, b)
#define DETHROW_UNWRAP(...) __VA_ARGS__

#define DETHROW_EACH(M, ...) DETHROW_PASTE(DETHROW_EACH_, DETHROW_COUNT(__VA_ARGS__))(M, __VA_ARGS__)
#define DETHROW_COUNT(...) DETHROW_PICK(__VA_ARGS__, 64, 63, 62, 61, 60, 59, 58, 57, 56, 55, 54, 53, 52, 51, 50, \
  49, 48, 47, 46, 45, 44, 43, 42, 41, 40, 39, 38, 37, 36, 35, 34, 33, 32, 31, 30, 29, 28, 27, 26, 25, 24, 23, 22, \
  21, 20, 19, 18, 17, 16, 15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0)
#define DETHROW_PICK(_1, _2, _3, _4, _5, _6, _7, _8, _9, _10, _11, _12, _13, _14, _15, _16, _17, _18, _19, _20, \
  _21, _22, _23, _24, _25, _26, _27, _28, _29, _30, _31, _32, _33, _34, _35, _36, _37, _38, _39, _40, _41, _42, \
  _43, _44, _45, _46, _47, _48, _49, _50, _51, _52, _53, _54, _55, _56, _57, _58, _59, _60, _61, _62, _63, _64, \
  count, ...) count

#define DETHROW_EACH_1(M, a) M(a)
#define DETHROW_EACH_2(M, a, ...) M(a) DETHROW_EACH_1(M, __VA_ARGS__)
#define DETHROW_EACH_3(M, a, ...) M(a) DETHROW_EACH_2(M, __VA_ARGS__)
#define DETHROW_EACH_4(M, a, ...) M(a) DETHROW_EACH_3(M, __VA_ARGS__)
#define DETHROW_EACH_5(M, a, ...) M(a) DETHROW_EACH_4(M, __VA_ARGS__)
#define DETHROW_EACH_6(M, a, ...) M(a) DETHROW_EACH_5(M, __VA_ARGS__)
#define DETHROW_EACH_7(M, a, ...) M(a) DETHROW_EACH_6(M, __VA_ARGS__)
#define DETHROW_EACH_8(M, a, ...) M(a) DETHROW_EACH_7(M, __VA_ARGS__)
#define DETHROW_EACH_9(M, a, ...) M(a) DETHROW_EACH_8(M, __VA_ARGS__)
#define DETHROW_EACH_10(M, a, ...) M(a) DETHROW_EACH_9(M, __VA_ARGS__)
#define DETHROW_EACH_11(M, a, ...) M(a) DETHROW_EACH_10(M, __VA_ARGS__)
#define DETHROW_EACH_12(M, a, ...) M(a) DETHROW_EACH_11(M, __VA_ARGS__)
#define DETHROW_EACH_13(M, a, ...) M(a) DETHROW_EACH_12(M, __VA_ARGS__)
#define DETHROW_EACH_14(M, a, ...) M(a) DETHROW_EACH_13(M, __VA_ARGS__)
#define DETHROW_EACH_15(M, a, ...) M(a) DETHROW_EACH_14(M, __VA_ARGS__)
#define DETHROW_EACH_16(M, a, ...) M(a) DETHROW_EACH_15(M, __VA_ARGS__)
#define DETHROW_EACH_17(M, a, ...) M(a) DETHROW_EACH_16(M, __VA_ARGS__)
#define DETHROW_EACH_18(M, a, ...) M(a) DETHROW_EACH_17(M, __VA_ARGS__)
#define DETHROW_EACH_19(M, a, ...) M(a) DETHROW_EACH_18(M, __VA_ARGS__)
#define DETHROW_EACH_20(M, a, ...) M(a) DETHROW_EACH_19(M, __VA_ARGS__)
#define DETHROW_EACH_21(M, a, ...) M(a) DETHROW_EACH_20(M, __VA_ARGS__)
#define DETHROW_EACH_22(M, a, ...) M(a) DETHROW_EACH_21(M, __VA_ARGS__)
#define DETHROW_EACH_23(M, a, ...) M(a) DETHROW_EACH_22(M, __VA_ARGS__)
#define DETHROW_EACH_24(M, a, ...) M(a) DETHROW_EACH_23(M, __VA_ARGS__)
#define DETHROW_EACH_25(M, a, ...) M(a) DETHROW_EACH_24(M, __VA_ARGS__)
#define DETHROW_EACH_26(M, a, ...) M(a) DETHROW_EACH_25(M, __VA_ARGS__)
#define DETHROW_EACH_27(M, a, ...) M(a) DETHROW_EACH_26(M, __VA_ARGS__)
#define DETHROW_EACH_28(M, a, ...) M(a) DETHROW_EACH_27(M, __VA_ARGS__)
#define DETHROW_EACH_29(M, a, ...) M(a) DETHROW_EACH_28(M, __VA_ARGS__)
#define DETHROW_EACH_30(M, a, ...) M(a) DETHROW_EACH_29(M, __VA_ARGS__)
#define DETHROW_EACH_31(M, a, ...) M(a) DETHROW_EACH_30(M, __VA_ARGS__)
#define DETHROW_EACH_32(M, a, ...) M(a) DETHROW_EACH_31(M, __VA_ARGS__)
#define DETHROW_EACH_33(M, a, ...) M(a) DETHROW_EACH_32(M, __VA_ARGS__)
#define DETHROW_EACH_34(M, a, ...) M(a) DETHROW_EACH_33(M, __VA_ARGS__)
#define DETHROW_EACH_35(M, a, ...) M(a) DETHROW_EACH_34(M, __VA_ARGS__)
#define DETHROW_EACH_36(M, a, ...) M(a) DETHROW_EACH_35(M, __VA_ARGS__)
#define DETHROW_EACH_37(M, a, ...) M(a) DETHROW_EACH_36(M, __VA_ARGS__)
#define DETHROW_EACH_38(M, a, ...) M(a) DETHROW_EACH_37(M, __VA_ARGS__)
#define DETHROW_EACH_39(M, a, ...) M(a) DETHROW_EACH_38(M, __VA_ARGS__)
#define DETHROW_EACH_40(M, a, ...) M(a) DETHROW_EACH_39(M, __VA_ARGS__)
#define DETHROW_EACH_41(M, a, ...) M(a) DETHROW_EACH_40(M, __VA_ARGS__)
#define DETHROW_EACH_42(M, a, ...) M(a) DETHROW_EACH_41(M, __VA_ARGS__)
#define DETHROW_EACH_43(M, a, ...) M(a) DETHROW_EACH_42(M, __VA_ARGS__)
#define DETHROW_EACH_44(M, a, ...) M(a) DETHROW_EACH_43(M, __VA_ARGS__)
#define DETHROW_EACH_45(M, a, ...) M(a) DETHROW_EACH_44(M, __VA_ARGS__)
#define DETHROW_EACH_46(M, a, ...) M(a) DETHROW_EACH_45(M, __VA_ARGS__)
#define DETHROW_EACH_47(M, a, ...) M(a) DETHROW_EACH_46(M, __VA_ARGS__)
#define DETHROW_EACH_48(M, a, ...) M(a) DETHROW_EACH_47(M, __VA_ARGS__)
#define DETHROW_EACH_49(M, a, ...) M(a) DETHROW_EACH_48(M, __VA_ARGS__)
#define DETHROW_EACH_50(M, a, ...) M(a) DETHROW_EACH_49(M, __VA_ARGS__)
#define DETHROW_EACH_51(M, a, ...) M(a) DETHROW_EACH_50(M, __VA_ARGS__)
#define DETHROW_EACH_52(M, a, ...) M(a) DETHROW_EACH_51(M, __VA_ARGS__)
#define DETHROW_EACH_53(M, a, ...) M(a) DETHROW_EACH_52(M, __VA_ARGS__)
#define DETHROW_EACH_54(M, a, ...) M(a) DETHROW_EACH_53(M, __VA_ARGS__)
#define DETHROW_EACH_55(M, a, ...) M(a) DETHROW_EACH_54(M, __VA_ARGS__)
#define DETHROW_EACH_56(M, a, ...) M(a) DETHROW_EACH_55(M, __VA_ARGS__)
#define DETHROW_EACH_57(M, a, ...) M(a) DETHROW_EACH_56(M, __VA_ARGS__)
#define DETHROW_EACH_58(M, a, ...) M(a) DETHROW_EACH_57(M, __VA_ARGS__)
#define DETHROW_EACH_59(M, a, ...) M(a) DETHROW_EACH_58(M, __VA_ARGS__)
#define DETHROW_EACH_60(M, a, ...) M(a) DETHROW_EACH_59(M, __VA_ARGS__)
#define DETHROW_EACH_61(M, a, ...) M(a) DETHROW_EACH_60(M, __VA_ARGS__)
#define DETHROW_EACH_62(M, a, ...) M(a) DETHROW_EACH_61(M, __VA_ARGS__)
#define DETHROW_EACH_63(M, a, ...) M(a) DETHROW_EACH_62(M, __VA_ARGS__)
#define DETHROW_EACH_64(M, a, ...) M(a) DETHROW_EACH_63(M, __VA_ARGS__)

#endif
