// A binding turns exceptions into Lua errors. Lua raises those by longjmp, or in its C++ build by a throw.
#include <cstdio>
#include <stdexcept>
#include <string>

#include <lua.hpp>

namespace {

struct Note {
  const char* text;
  ~Note() { std::printf("~%s\n", text); }
};

int parse(const char* text) {
  Note note{"parse"};
  const int port = std::stoi(text);
  if (port > 65535) throw std::range_error("too high");
  return port;
}

// Lua's own check of the argument leaves the try block, and the error that we raise leaves the function.
int parse_port(lua_State* lua) {
  try {
    lua_pushinteger(lua, parse(luaL_checkstring(lua, 1)));
    return 1;
  } catch (const std::exception& error) {
    lua_pushstring(lua, error.what());
  }
  return lua_error(lua);
}

// This error leaves a handler.
int parse_strictly(lua_State* lua) {
  try {
    return parse(luaL_checkstring(lua, 1)), 0;
  } catch (const std::exception& error) {
    return luaL_error(lua, "strictly: %s", error.what());
  }
}

// Lua calls back, and an error passes through this frame on its way out.
int call(lua_State* lua) {
  try {
    lua_call(lua, lua_gettop(lua) - 1, 1);
    return parse(lua_tostring(lua, -1)), 1;
  } catch (const std::range_error&) {
    std::puts("the result is too high");
    return 0;
  }
}

const char* const script = R"(
  for _, text in ipairs{"80", "70000", "http", {}} do
    print(pcall(parse_port, text))
    print(pcall(call, parse_port, text))
    print(pcall(parse_strictly, text))
  end
  print(pcall(call, function() return "99999" end))
  print(coroutine.resume(coroutine.create(parse_port), "x"))
  parse_port("last")
)";

}  // namespace

int main() {
  lua_State* lua = luaL_newstate();
  luaL_openlibs(lua);
  lua_register(lua, "parse_port", parse_port);
  lua_register(lua, "parse_strictly", parse_strictly);
  lua_register(lua, "call", call);
  try {
    Note note{"script"};
    if (luaL_dostring(lua, script)) throw std::runtime_error(lua_tostring(lua, -1));
  } catch (const std::exception& error) {
    std::printf("the script failed: %s\n", error.what());
  }
  lua_close(lua);
}
