-- For wrk. Arguments: a request body with %d for a key, the number of keys, and text that every good answer holds.
local threads = {}

function setup(thread)
  table.insert(threads, thread)
end

function init(arguments)
  template, keys, mark, wrong = arguments[1], tonumber(arguments[2]), arguments[3], 0
  math.randomseed(os.time())
  wrk.headers["Content-Type"] = "application/json"
end

function request()
  return wrk.format("POST", nil, nil, template:format(math.random(keys)))
end

function response(status, headers, body)
  if status ~= 200 or not body:find(mark, 1, true) then
    wrong = wrong + 1
  end
end

function done(summary, latency)
  local errors = summary.errors
  local failed = errors.connect + errors.read + errors.write + errors.timeout
  for _, thread in ipairs(threads) do
    failed = failed + thread:get("wrong")
  end
  io.write(('{"calls":%d,"micros":%d,"bytes":%d,"p50":%d,"p99":%d,"failed":%d}\n'):format(
    summary.requests, summary.duration, summary.bytes, latency:percentile(50), latency:percentile(99), failed))
end
