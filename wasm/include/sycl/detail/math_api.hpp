// The data types and the built-in functions.
#pragma once

#include <sycl/aliases.hpp>
#include <sycl/bit_cast.hpp>
#include <sycl/builtins/common.hpp>
#include <sycl/builtins/geometric.hpp>
#include <sycl/builtins/integer.hpp>
#include <sycl/builtins/math.hpp>
#include <sycl/builtins/relational.hpp>
#include <sycl/half.hpp>
#include <sycl/marray.hpp>
#include <sycl/rounding_mode.hpp>
#include <sycl/vec.hpp>
