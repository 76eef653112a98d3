#include <clkit/files.hpp>
#include <clkit/picture.hpp>
#include <clkit/sample.hpp>
#include <clkit/text.hpp>

namespace clkit {
namespace {

// A PNG under another format's name would puzzle whatever opens it.
void refuse_other_formats(const Sample& sample) {
    const std::string path = sample.text_option("output").value_or("");
    for (const char* ending : {".jpg", ".jpeg", ".bmp", ".gif", ".webp", ".tif", ".tiff", ".ppm", ".hdr", ".mp4"}) {
        if (lower(path).ends_with(ending)) {
            throw UsageError("--output {}: this sample writes PNG, so end the name with .png", printable(path));
        }
    }
}

}  // namespace

std::array<std::size_t, 2> picture_size(const Sample& sample, std::size_t usual_width, std::size_t usual_height) {
    refuse_other_formats(sample);
    const std::size_t width = sample.size(usual_width, most_picture_edge);
    const std::uint64_t in_proportion = usual_height == 0 ? width : std::uint64_t{width} * usual_height / usual_width;
    const std::size_t height =
        sample.size_y(std::clamp<std::uint64_t>(in_proportion, 1, most_picture_edge), most_picture_edge);
    if (width > most_pixels / height) {
        throw UsageError("{} x {} is too large: the limit is {} pixels. -x is the width and -y the height", width,
                         height, most_pixels);
    }
    return {width, height};
}

std::optional<std::string> picture_path(const Sample& sample) {
    refuse_other_formats(sample);
    auto path = sample.input_path();
    if (path && (sample.text_option("size") || sample.text_option("size-y"))) {
        throw UsageError("-x and -y cannot go with --input, whose picture has a size of its own");
    }
    return path;
}

Picture input_picture(const Sample& sample, std::size_t usual_width) {
    if (const auto path = picture_path(sample)) return read_picture(*path);
    const auto [width, height] = picture_size(sample, usual_width);
    sample.require_room<cl_uchar4>({width * height});
    return landscape(width, height);
}

void save_picture(Sample& sample, const std::function<Picture()>& make) {
    if (sample.wants_output()) save_picture(sample, make());
}

void save_picture(Sample& sample, const Picture& picture) {
    if (!sample.wants_output()) return;
    refuse_other_formats(sample);
    sample.save_with([picture](const std::string& path) { write_file(path, encode_png(picture)); });
}

void save_animation(Sample& sample, std::size_t count, const std::function<Picture(std::size_t)>& make_frame) {
    if (!sample.wants_output()) return;
    std::vector<std::string> frames(count);
    for (std::size_t i = 0; i < count; ++i) frames[i] = encode_png(make_frame(i));

    sample.save_with([frames = std::move(frames)](const std::string& path) {
        const auto mark = path.rfind("%d");
        if (mark == std::string::npos) {
            write_file(path, animate_pngs(frames));
            return;
        }
        for (std::size_t i = 0; i < frames.size(); ++i) {
            write_file(std::string(path).replace(mark, 2, fmt::format("{:04}", i + 1)), frames[i]);
        }
    });
}

}  // namespace clkit
