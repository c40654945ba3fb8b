// One remembered access, in 64 bits. docs/checker.md explains the scheme.
//
// Its stamp says who made it: a checked run has one thread, and hands out rising stamps to each stretch of host code,
// each copy, and each work-item from one barrier to the next. The stamp lies in the high bits, so most questions of
// order are one comparison of whole records.
#pragma once

#include <stdint.h>

namespace check {

using Record = uint64_t;
using Stamp = uint64_t;
// A line of the user's, or 0.
using Site = uint32_t;

// engine/check/library.ts has the same list.
enum class Use : uint32_t { read, atomic_read, atomic_write, write, free };

// The bytes of its word that the access left alone.
inline constexpr Record untouched_bytes = 0xf;
// How often the work-item had released memory by then, up to 3.
inline constexpr Record one_release = 1 << 4, releases = 3 * one_release;
inline constexpr int use_shift = 6;
// In place of a use: it stands for two other records, and its stamp is their index.
inline constexpr Record joint = 3 << use_shift;
// One bit with a meaning for each use. A write stored undefined bytes; an atomic operation's scope was no wider than
// its work-group; another sub-group made the same read.
inline constexpr Record undefined = 1 << 8, narrow = undefined, crowded = undefined;
inline constexpr int site_shift = 9, stamp_shift = 25;
inline constexpr Record one_stamp = Record(1) << stamp_shift;
// It fails every test of the fast paths.
inline constexpr Record unusual = Record(1) << 63;
// What was written before all else.
inline constexpr Record primordial = one_release;

inline Stamp stamp_of(Record record) { return (record & ~unusual) >> stamp_shift; }
inline Record first_of(Stamp stamp) { return stamp << stamp_shift; }
inline Site site_of(Record record) { return uint32_t(record) >> site_shift & 0xffff; }
inline Use shared_use_of(Record record) { return Use(record >> use_shift & 3); }
inline bool is_joint(Record record) { return (record & joint) == joint; }
inline bool overlap(Record a, Record b) { return ((a | b) & untouched_bytes) != untouched_bytes; }

} // namespace check
