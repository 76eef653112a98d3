// REAL and PI come from the host, as -D options: a parameter of the whole program.
typedef struct {
    REAL radius;
} circle;
typedef struct {
    REAL width, height;
} rectangle;
typedef struct {
    REAL top, bottom, height;
} trapezoid;

REAL circle_area(circle shape) { return PI * shape.radius * shape.radius; }
REAL rectangle_area(rectangle shape) { return shape.width * shape.height; }
REAL trapezoid_area(trapezoid shape) { return (shape.top + shape.bottom) * shape.height * 0.5f; }

// A macro is a parameter of one kernel. ## pastes the names together, in place of overloading.
#define DEFINE_AREAS(Shape)                                                     \
    kernel void Shape##_areas(global const Shape* shapes, global REAL* areas) { \
        areas[get_global_id(0)] = Shape##_area(shapes[get_global_id(0)]);       \
    }

DEFINE_AREAS(circle)
DEFINE_AREAS(rectangle)
DEFINE_AREAS(trapezoid)
