"""The kinds of node that the translator tells apart."""

from enum import Enum, IntEnum, auto


class Kind(IntEnum):
    """Those below 1000 are libclang's cursor kinds. The rest are what it shows as one unexposed expression."""

    BINDINGS = 1
    STRUCT = 2
    UNION = 3
    CLASS = 4
    FIELD = 6
    ENUMERATOR = 7
    FUNCTION = 8
    VARIABLE = 9
    PARAMETER = 10
    METHOD = 21
    NAMESPACE = 22
    LINKAGE = 23
    CONSTRUCTOR = 24
    DESTRUCTOR = 25
    CONVERSION = 26
    TYPE_PARAMETER = 27
    VALUE_PARAMETER = 28
    TEMPLATE_PARAMETER = 29
    FUNCTION_TEMPLATE = 30
    CLASS_TEMPLATE = 31
    PARTIAL_SPECIALIZATION = 32
    USING_DIRECTIVE = 34
    USING = 35
    ACCESS = 39
    BASE = 44
    UNEXPOSED = 100
    NAME = 101
    MEMBER = 102
    CALL = 103
    INTEGER = 106
    FLOATING = 107
    STRING = 109
    CHARACTER = 110
    PARENTHESES = 111
    UNARY = 112
    SUBSCRIPT = 113
    BINARY = 114
    COMPOUND_ASSIGNMENT = 115
    CONDITIONAL = 116
    C_CAST = 117
    BRACES = 119
    LABEL_ADDRESS = 120
    STATEMENT_EXPRESSION = 121
    GNU_NULL = 123
    STATIC_CAST = 124
    DYNAMIC_CAST = 125
    REINTERPRET_CAST = 126
    CONST_CAST = 127
    FUNCTIONAL_CAST = 128
    TYPEID = 129
    BOOLEAN = 130
    NULL_POINTER = 131
    THIS = 132
    THROW = 133
    NEW = 134
    DELETE = 135
    UNEVALUATED = 136
    PACK_EXPANSION = 142
    PACK_SIZE = 143
    LAMBDA = 144
    CONCEPT = 153
    REQUIRES = 154
    PARENTHESISED_AGGREGATE = 155
    UNEXPOSED_STATEMENT = 200
    LABEL = 201
    BLOCK = 202
    CASE = 203
    DEFAULT = 204
    IF = 205
    SWITCH = 206
    WHILE = 207
    DO = 208
    FOR = 209
    GOTO = 210
    CONTINUE = 212
    BREAK = 213
    RETURN = 214
    HANDLER = 223
    TRY = 224
    RANGE_FOR = 225
    EMPTY = 230
    DECLARATION = 231
    BIT_CAST = 280
    MACRO_DEFINITION = 501
    MACRO_EXPANSION = 502
    INCLUSION = 503
    FRIEND = 603

    CLEANUPS = 1000
    MATERIALIZE = auto()
    BIND = auto()
    IMPLICIT_CAST = auto()
    DEFAULT_ARGUMENT = auto()
    DEFAULT_INITIALIZER = auto()
    INITIALIZER_LIST = auto()
    PARENTHESISED_LIST = auto()
    ARRAY_COPY = auto()
    CONSTRUCT = auto()
    CONSTRUCT_TEMPORARY = auto()
    CONSTRUCT_INHERITED = auto()
    OPERATOR_CALL = auto()
    MEMBER_CALL = auto()
    SOURCE_LOCATION = auto()


class Attribute(Enum):
    NOTHROW = auto()
    WEAK = auto()
    ALWAYS_INLINE = auto()
    CLEANUP = auto()
    TRIVIAL_ABI = auto()


# Enum attributes are slow to look up, and these are tested for every node.
FUNCTIONS = frozenset(
    (Kind.FUNCTION, Kind.METHOD, Kind.CONSTRUCTOR, Kind.DESTRUCTOR, Kind.CONVERSION, Kind.FUNCTION_TEMPLATE)
)
CLASSES = frozenset((Kind.STRUCT, Kind.UNION, Kind.CLASS, Kind.CLASS_TEMPLATE, Kind.PARTIAL_SPECIALIZATION))
VARIABLES = frozenset((Kind.VARIABLE, Kind.BINDINGS))
CONSTRUCTS = frozenset((Kind.CONSTRUCT, Kind.CONSTRUCT_TEMPORARY, Kind.CONSTRUCT_INHERITED))
CALLS = frozenset((Kind.CALL, Kind.OPERATOR_CALL, Kind.MEMBER_CALL, *CONSTRUCTS))
CASTS = frozenset(
    (Kind.C_CAST, Kind.STATIC_CAST, Kind.DYNAMIC_CAST, Kind.REINTERPRET_CAST, Kind.CONST_CAST, Kind.FUNCTIONAL_CAST)
)
IMPLICIT = frozenset((Kind.CLEANUPS, Kind.MATERIALIZE, Kind.BIND, Kind.IMPLICIT_CAST))
AGGREGATES = frozenset((Kind.BRACES, Kind.PARENTHESISED_AGGREGATE))
