// What the library offers. The other two files include this as "roots.h".

// The largest whole number whose square is at most `value`.
uint whole_root(uint value);
