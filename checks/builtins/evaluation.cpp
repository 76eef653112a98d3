#include "checks/builtins/evaluation.hpp"

#include <clkit/slow_compiler.hpp>
#include <clkit/text.hpp>

#include <algorithm>
#include <bit>
#include <cstring>

#include "checks/builtins/tolerance.hpp"

namespace clkit::checks {
namespace {

constexpr std::string_view argument_names[] = {"x", "y", "z", "w"}, result_names[] = {"result", "second"};

// An ordinary number in every type, so that it cannot pass for an expected NaN.
constexpr unsigned char unwritten = 0xA5;

// How many of a form's widths a slow compiler is given.
constexpr std::size_t few_widths = 2;

void append_type(std::string& text, const Operand& operand, unsigned width) {
    text += operand.type->name;
    const unsigned lanes = operand.lanes_at(width);
    if (operand.lanes != Operand::array && lanes > 1) text += std::to_string(lanes);
}

void append_code(std::string& text, const Form& form, unsigned width) {
    std::string_view rest = form.code;
    for (auto at = rest.find('$'); at != std::string_view::npos; at = rest.find('$')) {
        text += rest.substr(0, at);
        if (rest[at + 1] != 'N') text += form.arguments[0].type->name;
        if (rest[at + 1] != 'S' && width > 1) text += std::to_string(width);
        rest.remove_prefix(at + 2);
    }
    text += rest;
}

// "float4 x = *CELL(float4, 0); " or "global float4* result = CELL(float4, 1); "
void append_declaration(std::string& text, const Operand& operand, unsigned width, std::string_view name, char cell,
                        bool is_pointer) {
    if (is_pointer) text += "global ";
    append_type(text, operand, width);
    text.append(is_pointer ? "* " : " ").append(name).append(is_pointer ? " = CELL(" : " = *CELL(");
    append_type(text, operand, width);
    text.append(", ").append(1, cell).append("); ");
}

std::size_t bytes_in(const Operand& operand, unsigned width) {
    const unsigned lanes = operand.lanes_at(width);
    return std::size_t{lanes == 3 ? 4 : lanes} * operand.type->size;
}

// The calls of one form at one width.
struct Series {
    const Form* form;
    unsigned width;
    unsigned number;  // of its case
    std::size_t calls = 0;
    std::size_t row_step = 0;
    std::size_t start = 0;
    std::size_t cell_size = 0;

    [[nodiscard]] std::size_t offset(std::size_t call, std::size_t cell) const {
        return start + (call * (form->arguments.size() + form->results.size()) + cell) * cell_size;
    }
    [[nodiscard]] std::size_t end() const { return offset(calls, 0); }
    [[nodiscard]] bool reads_constants() const { return form->code.contains("CONSTANT_CELL"); }
};

class Evaluation {
public:
    Evaluation(Run& run, const Operation& operation, unsigned number, const Inputs& inputs)
        : run_(run), number_(number), inputs_(inputs), rows_(inputs.rows(run.random)) {
        unsigned next_case = 0;
        for (const Form& form : operation.forms) {
            for (std::size_t i = 0; i < form.widths.size(); ++i, ++next_case) {
                if (i < few_widths || !compiles_slowly(run.info)) lay_out({&form, form.widths[i], next_case});
            }
        }
    }

    void call_device() {
        const auto copy = [&](cl_mem_flags access, void* data, std::size_t size) {
            return cl::Buffer(run_.context, access | CL_MEM_COPY_HOST_PTR, size, data);
        };
        const cl::Buffer records = copy(CL_MEM_READ_WRITE, sent_.data(), sent_.size());
        const cl::Buffer calls = copy(CL_MEM_READ_ONLY, calls_.data(), calls_.size() * sizeof(cl_uint4));
        const cl::Buffer constants = copy(CL_MEM_READ_ONLY, sent_.data(), constant_size_);
        run_.launch(run_.kernel("evaluate"), calls_.size(), 1, calls, records, constants);
        received_ = run_.read<unsigned char>(records, sent_.size());
    }

    void judge() {
        std::vector<std::string> wrong_widths;
        for (const Series& series : series_) {
            const std::size_t before = wrong_;
            judge(series);
            const std::string width = std::to_string(series.width);
            if (wrong_ > before && std::ranges::find(wrong_widths, width) == wrong_widths.end()) {
                wrong_widths.push_back(width);
            }
        }
        if (wrong_ > 0) {
            run_.step(first_.ran);
            run_.fail(first_.expected,
                      fmt::format("{} ({} of {} results are wrong, at vector width {})", first_.got, wrong_, judged_,
                                  join(wrong_widths)),
                      first_.witness);
        }
        if (sent_ != received_) run_.compare("the bytes around the results", received_, sent_);
    }

private:
    [[nodiscard]] Call call_of(const Series& series) const {
        return {series.form->arguments,     rows_,         *series.form->arguments[0].type, series.width,
                run_.info.embedded_profile, rows_per_lane_};
    }

    void lay_out(Series series) {
        const Form& form = *series.form;
        for (const auto* operands : {&form.arguments, &form.results}) {
            for (const Operand& operand : *operands) {
                series.cell_size = std::max(series.cell_size, std::bit_ceil(bytes_in(operand, series.width)));
            }
        }
        const std::size_t rows_per_call = inputs_.same_in_every_lane ? 1 : series.width;
        // A simulator is slow and constant memory is small, so they get a sample of the rows.
        const std::size_t calls_for_all = divide_up(rows_.size(), rows_per_call);
        const std::size_t most_calls = series.reads_constants() ? 3 : run_.info.is_simulator() ? 24 : calls_for_all;
        series.row_step = rows_per_call * divide_up(calls_for_all, most_calls);
        series.calls = divide_up(rows_.size(), series.row_step);
        series.start = round_up(sent_.size(), series.cell_size);
        if (series.reads_constants()) {
            if (series.end() > run_.device.getInfo<CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE>()) return;
            constant_size_ = series.end();
        }
        sent_.resize(series.end(), unwritten);

        for (std::size_t call = 0; call < series.calls; ++call) {
            calls_.push_back({{number_, series.number, static_cast<cl_uint>(series.cell_size),
                               static_cast<cl_uint>(series.offset(call, 0))}});
            for (std::size_t argument = 0; argument < form.arguments.size(); ++argument) {
                const Type& type = *form.arguments[argument].type;
                unsigned char* cell = &sent_[series.offset(call, argument)];
                for (unsigned lane = 0, lanes = form.arguments[argument].lanes_at(series.width); lane < lanes; ++lane) {
                    const std::size_t row = call * series.row_step + lane * rows_per_lane_;
                    type.store(cell + lane * type.size, rows_[row < rows_.size() ? row : row % rows_.size()][argument]);
                }
            }
        }
        series_.push_back(series);
    }

    void judge(const Series& series) {
        const Form& form = *series.form;
        Call call = call_of(series);
        for (std::size_t index = 0; index < series.calls; ++index) {
            call.first_row = index * series.row_step;
            for (call.result = 0; call.result < form.results.size(); ++call.result) {
                const Operand& result = form.results[call.result];
                const std::size_t cell = series.offset(index, form.arguments.size() + call.result);
                const unsigned lanes = result.lanes_at(series.width);
                for (call.lane = 0; call.lane < lanes; ++call.lane) {
                    const unsigned char* element = &received_[cell + call.lane * result.type->size];
                    const bool repeats_first = inputs_.same_in_every_lane && call.lane > 0 &&
                                               std::memcmp(element, &received_[cell], result.type->size) == 0;
                    if (!repeats_first) judge_lane(form, call, element);
                }
                // What still differs after this was written where nothing should be.
                std::memcpy(&sent_[cell], &received_[cell], bytes_in(result, series.width));
            }
        }
    }

    void judge_lane(const Form& form, Call& call, const unsigned char* element) {
        Value* const values[] = {&call.x, &call.y, &call.z, &call.w};
        for (unsigned i = 0; i < form.arguments.size(); ++i) {
            *values[i] = call.at(i, call.lane);
            if (!arithmetic_.handles(*form.arguments[i].type, values[i]->real)) return;
        }
        if (inputs_.covers && !inputs_.covers(call)) return;
        const Type& type = *form.results[call.result].type;
        Expected expected = form.reference(call);
        if (expected.kind == Expected::Kind::anything) return;
        if (expected.kind == Expected::Kind::untouched) expected = exactly(~Bits{0} / 0xFF * unwritten);
        ++judged_;
        const Bits actual = type.load(element);
        if (arithmetic_.accepts(type, actual, expected) || wrong_++ > 0) return;

        first_ = {Verdict::fail, describe_call(form, call), describe(type, expected), describe(type, actual, expected)};
        first_.witness = {element, std::string(reinterpret_cast<const char*>(element), type.size)};
    }

    static std::string describe_call(const Form& form, const Call& call) {
        std::string text;
        append_code(text, form, call.width);
        for (unsigned i = 0; i < form.arguments.size(); ++i) {
            const Operand& operand = form.arguments[i];
            std::vector<std::string> lanes(operand.lanes_at(call.width));
            for (unsigned lane = 0; lane < lanes.size(); ++lane)
                lanes[lane] = operand.type->text(call.at(i, lane).bits);
            if (std::ranges::count(lanes, lanes[0]) == std::ssize(lanes)) lanes.resize(1);
            text += i == 0 ? " with " : ", ";
            append_type(text, operand, call.width);
            text += lanes.size() == 1 ? fmt::format(" {} = {}", argument_names[i], lanes[0])
                                      : fmt::format(" {} = ({})", argument_names[i], join(lanes));
        }
        if (form.results[call.result].lanes_at(call.width) > 1) text += fmt::format(", in lane {}", call.lane);
        return call.result == 0 ? text : text + ", for *second";
    }

    Run& run_;
    const unsigned number_;
    const Inputs& inputs_;
    const Rows rows_;
    const unsigned rows_per_lane_ = inputs_.same_in_every_lane ? 0 : 1;
    const Arithmetic arithmetic_{run_};
    std::vector<Series> series_;
    std::vector<cl_uint4> calls_;
    std::vector<unsigned char> sent_, received_;
    std::size_t constant_size_ = 1;
    std::size_t judged_ = 0, wrong_ = 0;
    Outcome first_;
};

}  // namespace

std::string cases_of(const Operation& operation) {
    unsigned next_case = 0;
    std::string text;
    for (const Form& form : operation.forms) {
        const bool is_expression = !form.code.contains(';');
        for (std::size_t place = 0; place < form.widths.size(); ++place) {
            const unsigned width = form.widths[place];
            if (place == few_widths) text += "#ifndef SLOW_COMPILER\n";
            text.append("case ").append(std::to_string(next_case++)).append(": { ");
            char cell = '0';
            for (std::size_t i = 0; i < form.arguments.size(); ++i) {
                const Operand& argument = form.arguments[i];
                append_declaration(text, argument, width, argument_names[i], cell++, argument.lanes == Operand::array);
            }
            for (std::size_t i = 0; i < form.results.size(); ++i) {
                append_declaration(text, form.results[i], width, result_names[i], cell++, true);
            }
            if (is_expression) text += "*result = ";
            append_code(text, form, width);
            text += is_expression ? "; } break;\n" : " } break;\n";
        }
        if (form.widths.size() > few_widths) text += "#endif\n";
    }
    return text;
}

void evaluate(Run& run, const Operation& operation, unsigned number, const Inputs& inputs) {
    Evaluation evaluation(run, operation, number, inputs);
    evaluation.call_device();
    evaluation.judge();
}

}  // namespace clkit::checks
