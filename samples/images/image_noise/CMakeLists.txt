include(../../from_root.cmake)
clkit_add_sample(image_noise
    SUMMARY "Add uniform or Gaussian noise to a picture: random numbers for each work-item"
    SIZES "the width" "the height (default: the width)"
    INPUT "a PNG, JPEG or BMP picture (default: a landscape of -x by -y)"
    OUTPUT "write the noisy picture as a PNG"
    OPTIONS "f,strength: the noise's standard deviation, in levels from 1 to 100 (default: 20)"
    VARIANTS uniform gaussian
    SHARED_KERNELS random
    LINK clkit::pictures
    REPLACES "URNG --variant uniform" "URNGNoiseGL --variant uniform" "GaussianNoise --variant gaussian"
             "GaussianNoiseGL --variant gaussian")
