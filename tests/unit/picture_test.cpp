#include <clkit/errors.hpp>
#include <clkit/files.hpp>
#include <clkit/plot.hpp>
#include <clkit/random.hpp>
#include <clkit/timing.hpp>

#include <filesystem>

#include "catch.hpp"

namespace {

// Each file in tests/pictures is 7 x 5, with a red of 30 x + 20, a green of 50 y + 10 and a blue of 100. The grey ones
// have the red alone, and alpha.png has the green as its alpha too.
const std::string fixtures[] = {"rgb.png", "palette.png", "grey.png",     "alpha.png",    "interlaced_16_bits.png",
                                "rgb.bmp", "palette.bmp", "top_down.bmp", "baseline.jpg", "progressive.jpg",
                                "grey.jpg"};

std::string fixture_bytes(const std::string& name) {
    return clkit::read_file(CLKIT_SOURCE_DIR "/tests/pictures/" + name, 1 << 16);
}

struct ScratchFile {
    std::string path =
        (std::filesystem::temp_directory_path() / fmt::format("clkit-picture-{}", clkit::now())).string();

    explicit ScratchFile(std::string_view bytes) { clkit::write_file(path, bytes); }
    ~ScratchFile() { std::remove(path.c_str()); }
};

clkit::Picture decoded(std::string_view bytes) { return clkit::read_picture(ScratchFile(bytes).path); }

std::string refusal(std::string_view bytes) {
    return message_of([&] { decoded(bytes); });
}

}  // namespace

TEST_CASE("every kind of picture gives the same pixels") {
    for (const auto& name : fixtures) {
        CAPTURE(name);
        const auto picture = decoded(fixture_bytes(name));
        REQUIRE(picture.width == 7);
        REQUIRE(picture.height == 5);
        const bool grey = name.starts_with("grey");
        for (int i = 0; i < 4 * 35; ++i) {
            const int red = 30 * (i / 4 % 7) + 20, green = 50 * (i / 28) + 10;
            const int wanted[] = {red, grey ? red : green, grey ? red : 100, name == "alpha.png" ? green : 255};
            REQUIRE(std::abs(picture.rgba[i] - wanted[i % 4]) <= (name.ends_with("jpg") ? 3 : 0));
        }
    }
}

TEST_CASE("a picture that is cut short anywhere is refused") {
    for (const auto& name : fixtures) {
        const std::string bytes = fixture_bytes(name);
        // All that may be missing is what holds no pixel: the padding of a BMP's last row.
        const std::size_t needed = bytes.size() - (name == "palette.bmp" ? 1 : name.ends_with("bmp") ? 3 : 0);
        for (std::size_t size = 4; size < needed; ++size) {
            CAPTURE(name, size);
            REQUIRE(refusal(bytes.substr(0, size)).contains("cut short"));
        }
    }
}

TEST_CASE("what is no picture is refused") {
    for (const char* bytes : {"", "P", "hello\n", "GIF89a", "%PDF-1.7"}) CHECK(refusal(bytes).contains("is not a PNG"));
    CHECK(message_of([] { clkit::read_picture("no/such.png"); }).contains("cannot read no/such.png"));
}

TEST_CASE("a header that claims too many pixels is refused") {
    CHECK(refusal(fixture_bytes("rgb.png").replace(16, 8, "\0\0\x20\x01\0\0\x20\0", 8)).contains("8193 x 8192"));
    CHECK(refusal(fixture_bytes("rgb.png").replace(16, 8, "\0\1\0\0\0\1\0\0", 8)).contains("67108864 pixels"));
    CHECK(refusal(fixture_bytes("rgb.bmp").replace(18, 8, "\0\x40\0\0\0\xC0\xFF\xFF", 8)).contains("16384 x 16384"));
}

TEST_CASE("Radiance files keep light that is brighter than white") {
    const std::string bytes = "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 2\n\x80\x40\x20\x8B\x80\x80\x80\x7F";
    CHECK(clkit::read_radiance(ScratchFile(bytes).path).rgba ==
          std::vector<float>{1024, 512, 256, 1, 0.25, 0.25, 0.25, 1});
    CHECK(refusal(bytes.substr(0, bytes.size() - 1)).contains("cut short"));
}

TEST_CASE("any picture survives being written and read") {
    clkit::Random random(3);
    for (int i = 0; i < 40; ++i) {
        auto picture = clkit::landscape(random.next(1, 70), random.next(1, 70));
        if (i % 2 == 0) picture.rgba = random.values<std::uint8_t>(picture.rgba.size());
        const auto copy = decoded(clkit::encode_png(picture));
        REQUIRE(copy.width == picture.width);
        REQUIRE(copy.rgba == picture.rgba);
    }
}

TEST_CASE("an animation holds every frame, and is its last one to a still viewer") {
    std::vector<std::string> frames;
    for (const float grey : {0.0F, 0.5F, 1.0F}) {
        frames.push_back(
            clkit::encode_png(clkit::paint(3, 2, [&](std::size_t) { return clkit::Colour{grey, grey, grey}; })));
    }
    const std::string animation = clkit::animate_pngs(frames);
    CHECK(decoded(animation).rgba == decoded(frames.back()).rgba);
    CHECK(animation.contains(std::string("acTL\0\0\0\3", 8)));
    for (const std::size_t i : {0, 1, 2}) {
        const std::string pixels = frames[i].substr(41, frames[i].size() - 57);
        CHECK(animation.contains(std::string("fdAT\0\0\0", 7) + static_cast<char>(2 * i + 1) + pixels));
    }
    frames.push_back(clkit::encode_png(clkit::landscape(2, 3)));
    CHECK_THROWS_AS(clkit::animate_pngs(frames), clkit::Failure);
}

TEST_CASE("the colour map grows brighter, and takes any value") {
    const auto levels =
        clkit::grey_levels(clkit::paint(50, 1, [](std::size_t i) { return clkit::colour_map(i / 49.0); }));
    CHECK(std::ranges::adjacent_find(levels, std::greater_equal{}) == levels.end());
    CHECK(clkit::colour_map(std::nan("")) == clkit::colour_map(-5));
    CHECK(clkit::colour_map(HUGE_VAL) == clkit::colour_map(1));
}

TEST_CASE("a plot has its origin at the bottom left, and leaves out what lies outside") {
    const clkit::Dot dots[] = {{0.05, 0.05, {1, 0, 0}, 0.5}, {-1, 0.5, {1, 0, 0}}, {0.5, std::nan(""), {1, 0, 0}}};
    const auto picture = clkit::plot(10, 10, 3, [&](std::size_t i) { return dots[i]; });
    for (int i = 0; i < 100; ++i) REQUIRE((picture.rgba[4 * i] > 128) == (i == 90));
}
