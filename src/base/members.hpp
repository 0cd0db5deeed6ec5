#pragma once

/// The members of a plain struct, found as in Antony Polukhin's "C++14 Reflections Without Macros" (2016).

#include <cstddef>
#include <tuple>
#include <type_traits>

namespace graze {

/// Can initialise a member of any type. It is never evaluated.
struct AnyMember {
    template <class Member>
    operator Member&() const&&;
};

template <class Struct, class... Members>
consteval std::size_t count_members() {
    if constexpr (requires { Struct{Members{}..., AnyMember{}}; }) {
        return count_members<Struct, Members..., AnyMember>();
    } else {
        return sizeof...(Members);
    }
}

template <class Struct>
inline constexpr std::size_t member_count = count_members<std::remove_const_t<Struct>>();

#define GRAZE_TIE_IF(count, ...)                     \
    if constexpr (member_count<Struct> == (count)) { \
        auto& [__VA_ARGS__] = whole;                 \
        return std::tie(__VA_ARGS__);                \
    }

template <class Struct>
auto tie_members(Struct& whole) {
    static_assert(member_count<Struct> >= 1 && member_count<Struct> <= 19);
    GRAZE_TIE_IF(1, a)
    GRAZE_TIE_IF(2, a, b)
    GRAZE_TIE_IF(3, a, b, c)
    GRAZE_TIE_IF(4, a, b, c, d)
    GRAZE_TIE_IF(5, a, b, c, d, e)
    GRAZE_TIE_IF(6, a, b, c, d, e, f)
    GRAZE_TIE_IF(7, a, b, c, d, e, f, g)
    GRAZE_TIE_IF(8, a, b, c, d, e, f, g, h)
    GRAZE_TIE_IF(9, a, b, c, d, e, f, g, h, i)
    GRAZE_TIE_IF(10, a, b, c, d, e, f, g, h, i, j)
    GRAZE_TIE_IF(11, a, b, c, d, e, f, g, h, i, j, k)
    GRAZE_TIE_IF(12, a, b, c, d, e, f, g, h, i, j, k, l)
    GRAZE_TIE_IF(13, a, b, c, d, e, f, g, h, i, j, k, l, m)
    GRAZE_TIE_IF(14, a, b, c, d, e, f, g, h, i, j, k, l, m, n)
    GRAZE_TIE_IF(15, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o)
    GRAZE_TIE_IF(16, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p)
    GRAZE_TIE_IF(17, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q)
    GRAZE_TIE_IF(18, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r)
    GRAZE_TIE_IF(19, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s)
}

#undef GRAZE_TIE_IF

}  // namespace graze
