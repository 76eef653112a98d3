#pragma once

#include <string_view>

// Between the scheduler and clkit-check-worker.
//
//   request   {"list": [devices]}
//   answer    {"checks": [[id, summary, needs, batch, [what each device lacks]]], "untested": [[names]]}
//
//   request   {"device", "most_allocation", "groups": [{"ids", "next"}], "handed_over"?, "record"?}
//   answers   for each check in turn: {"begin"}, any {"step"} and {"code"}, then {"status", ...} or {"hand_over"}
//
// The worker may stop after any check. The scheduler gives the rest to a new one.
namespace clkit::protocol {

// On standard error before each check, so that a crash is not reported with an earlier check's last words.
inline constexpr std::string_view output_mark = "\x1e";

}  // namespace clkit::protocol
