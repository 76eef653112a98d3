#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <span>

// The host's part of AES-128: the tables and round keys that the kernels need, and a reference to check them against.
struct HostAes {
    using Byte = std::uint8_t;
    std::array<Byte, 256> box{}, inverse_box{};
    std::array<Byte, 176> round_keys{};
    std::array<std::uint32_t, 256> mixed{};  // what each byte adds to its column, after substitution and mixing

    static Byte twice(Byte a) { return a << 1 ^ (a >> 7) * 0x1B; }

    explicit HostAes(std::span<const Byte> key) {
        // The S-box is the inverse in the field, then an affine map. Every element but 0 is a power of 3.
        std::array<Byte, 256> powers{1}, inverses{};
        for (int k = 1; k < 256; ++k) powers[k] = powers[k - 1] ^ twice(powers[k - 1]);
        for (int k = 0; k < 255; ++k) inverses[powers[k]] = powers[255 - k];
        for (int x = 0; x < 256; ++x) {
            Byte s = 0x63;
            for (int turn = 0; turn < 5; ++turn) s ^= std::rotl(inverses[x], turn);
            box[x] = s;
            inverse_box[s] = x;
            mixed[x] = twice(s) * 0x01000001U ^ s * 0x01010100U;
        }

        Byte constant = 1;
        for (std::size_t i = 0; i < 16; ++i) round_keys[i] = key[i];
        for (std::size_t i = 16; i < round_keys.size(); ++i) {
            const Byte previous = i % 16 < 4 ? box[round_keys[i / 16 * 16 - 4 + (i + 1) % 4]] : round_keys[i - 4];
            round_keys[i] = round_keys[i - 16] ^ previous ^ (i % 16 == 0 ? constant : 0);
            if (i % 16 == 0) constant = twice(constant);
        }
    }

    // In place, by table look-ups on whole columns, which is not how the kernel goes about it.
    void encrypt(Byte* block) const {
        for (int i = 0; i < 16; ++i) block[i] ^= round_keys[i];
        for (int round = 1; round <= 10; ++round) {
            std::uint32_t columns[4]{};
            for (int i = 0; i < 16; ++i) {
                const Byte x = block[5 * i % 16];
                columns[i / 4] ^= std::rotl(round < 10 ? mixed[x] : std::uint32_t{box[x]}, 8 * (i % 4));
            }
            for (int i = 0; i < 16; ++i) block[i] = columns[i / 4] >> 8 * (i % 4) ^ round_keys[16 * round + i];
        }
    }
};
