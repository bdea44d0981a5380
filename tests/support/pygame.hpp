#pragma once
// pygame as a peer: its C mask code called directly, and the rest through an embedded Python.

#ifdef PIXHIT_PEER_PYGAME
#include <pixhit/pixhit.hpp>

#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

#include <Python.h>

extern "C" {
#include <bitmask.h>
}

using PygameMask = std::shared_ptr<bitmask_t>;

inline PygameMask blank_pygame_mask(int width, int height) { return {bitmask_create(width, height), bitmask_free}; }

inline PygameMask to_pygame(const pixhit::Bitmask& mask) {
    PygameMask copy = blank_pygame_mask(mask.width(), mask.height());
    for (int x = 0; x < mask.width(); ++x) {
        for (int y = 0; y < mask.height(); ++y) {
            if (mask.get({x, y})) bitmask_setbit(copy.get(), x, y);
        }
    }
    return copy;
}

inline PyObject* python_globals() {
    static PyObject* const globals = [] {
        PyConfig config;
        PyConfig_InitIsolatedConfig(&config);
        PyConfig_SetBytesString(&config, &config.executable, PIXHIT_PYTHON_PROGRAM);
        Py_InitializeFromConfig(&config);
        PyConfig_Clear(&config);
        PyRun_SimpleString("import os; os.environ['PYGAME_HIDE_SUPPORT_PROMPT'] = '1'; import pygame");
        return PyModule_GetDict(PyImport_AddModule("__main__"));
    }();
    return globals;
}

// The value of an expression that gives a number.
inline double python_number(const std::string& expression) {
    PyObject* const value = PyRun_String(expression.c_str(), Py_eval_input, python_globals(), python_globals());
    if (!value) {
        PyErr_Print();
        throw std::runtime_error("Python could not work out " + expression);
    }
    const double number = PyFloat_AsDouble(value);
    Py_DECREF(value);
    return number;
}

// Makes `mask` a pygame.mask.Mask called `name`.
inline void send_to_python(const std::string& name, const pixhit::Bitmask& mask) {
    std::vector<std::uint8_t> bytes(static_cast<std::size_t>(mask.width()) * static_cast<std::size_t>(mask.height()));
    export_bytes(mask, {0, 0, mask.width(), mask.height()}, bytes);
    PyObject* const globals = python_globals();
    PyObject* const data = PyBytes_FromStringAndSize(reinterpret_cast<const char*>(bytes.data()), std::ssize(bytes));
    PyDict_SetItemString(globals, "data", data);
    Py_DECREF(data);
    const std::string size = std::to_string(mask.width()) + ", " + std::to_string(mask.height());
    PyRun_SimpleString(("image = pygame.image.frombuffer(data, (" + size + "), 'P'); image.set_colorkey(0); " + name +
                        " = pygame.mask.from_surface(image)")
                           .c_str());
}
#endif
