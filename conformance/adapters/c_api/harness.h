/* What each function of the extension uses. extension.py writes those functions from calls.py.
 * A double or a C string goes in and out as a bytes object, so that no function under test carries
 * the operands or the result of another. */
#include <Python.h>
#include <errno.h>
#include <stddef.h>
#include <string.h>
#include <structmember.h>

static inline PyObject *object_at(PyObject *operands, int index)
{
    return PyTuple_GetItem(operands, index);
}

static inline const char *text_at(PyObject *operands, int index)
{
    return PyBytes_AsString(object_at(operands, index));
}

static inline int int_at(PyObject *operands, int index)
{
    return (int)PyLong_AsLong(object_at(operands, index));
}

static inline double double_at(PyObject *operands, int index)
{
    double x;
    memcpy(&x, text_at(operands, index), sizeof x);
    return x;
}

static inline PyObject *double_as_bytes(double x)
{
    return PyBytes_FromStringAndSize((const char *)&x, sizeof x);
}

/* For a call that set an exception, returned its error value, or both. Only both together are an
 * exception to the caller. Anything else is answered with a sentence, which no case expects. */
static inline PyObject *failure(int returned_error_value)
{
    if (PyErr_Occurred() == NULL) {
        return PyUnicode_FromString("returned its error value, but set no exception");
    }
    if (returned_error_value) {
        return NULL;
    }
    PyErr_Clear();
    return PyUnicode_FromString("set an exception, but did not return its error value");
}
