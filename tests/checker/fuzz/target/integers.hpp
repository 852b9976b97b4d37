// The short names that generated programs use for the integer types.
#pragma once

using I8 = signed char;
using I16 = short;
using I32 = int;
using I64 = long;
using I128 = __int128;
using U8 = unsigned char;
using U16 = unsigned short;
using U32 = unsigned;
using U64 = unsigned long;
using U128 = unsigned __int128;
