<?php
// oracle.php SEED COUNT SEARCH REPLACEMENT prints random stored values, each beside what PHP makes of it by
// unserializing, replacing and serializing. oracle.php alone says, of each line it reads, whether it unserializes.
namespace App;

error_reporting(E_ALL & ~E_DEPRECATED);

enum Size: string { case Big = 'big'; case Small = 'small'; }

class Base { private $hidden; public function keep($value) { $this->hidden = $value; } }

class Widget extends Base { public $open; protected $guarded; private $hidden;
    public function __construct($a, $b, $c) { [$this->open, $this->guarded, $this->hidden] = [$a, $b, $c]; }
}

class Legacy implements \Serializable {
    public function __construct(public $data) {}
    public function serialize() { return serialize($this->data); }
    public function unserialize($data) { $this->data = unserialize($data); }
}

function pick(array $choices) { return $choices[mt_rand(0, count($choices) - 1)]; }

function words(bool $binary): string {
    global $search;
    $parts = [$search, $search, ' ', 'é', '日本', '😀', '";', ';}', "'", '/', 'x', "\n", '<a href=', substr($search, 0, 4), ' s:3:'];
    $text = '';
    for ($count = mt_rand(0, 5); $count > 0; $count--) {
        $text .= pick($binary ? [...$parts, "\0", "\xff"] : $parts);
    }
    return 'w' . $text;
}

function jsonValue(int $depth) {
    return match (mt_rand(0, $depth > 0 ? 5 : 1)) {
        0 => words(false),
        1 => mt_rand(-5, 5),
        2 => ['url' => 'http://a/', 'k' => jsonValue($depth - 1)],
        3 => [jsonValue($depth - 1), jsonValue($depth - 1)],
        4 => serialize(['k' => jsonValue($depth - 1)]),
        5 => json_encode(['url' => 'http://a/', 'k' => jsonValue($depth - 1)]),
    };
}

function value(int $depth) {
    global $search;
    switch (mt_rand(0, $depth > 0 ? 15 : 5)) {
        case 0: case 1: case 2: return words(true);
        case 3: return pick([null, true, false, 0, -7, PHP_INT_MAX, PHP_INT_MIN, Size::Big]);
        case 4: return pick([0.1, 1.0, -0.0, 1e100, 1.5e-7, INF, -INF, NAN, mt_rand() / 7]);
        case 5: return 'https://x/?to=' . rawurlencode("/$search/");
        case 6: return [value($depth - 1), value($depth - 1), value($depth - 1)];
        case 7: return [7 => value($depth - 1), 3 => value($depth - 1), $search => value($depth - 1), 'é' => []];
        case 8: return (object) ['a' => value($depth - 1), '5' => value($depth - 1)];
        case 9:
            $widget = new Widget(value($depth - 1), value($depth - 1), value($depth - 1));
            $widget->keep(value($depth - 1));
            return $widget;
        case 10: return new Legacy([value($depth - 1)]);
        case 11: return serialize(value($depth - 1));
        case 12:
            $shared = words(true);
            return ['one' => &$shared, 'between' => value($depth - 1), 'two' => &$shared];
        case 13:
            $object = (object) ['a' => value($depth - 1)];
            return [$object, $object];
        case 14: return json_encode(['url' => 'http://a/', 'k' => jsonValue($depth)]);
        default: return new \ArrayObject([value($depth - 1)]);
    }
}

function replace(&$value, \ArrayObject $seen): void {
    global $search, $replacement;
    if (is_string($value)) {
        if (preg_match('/^[aOCsEidb]:|^N;/', $value)) {
            $inner = unserialize($value);
            replace($inner, new \ArrayObject());
            $value = serialize($inner);
        } elseif ($value[0] === '{') {
            $inner = json_decode($value, true);
            replace($inner, new \ArrayObject());
            $value = json_encode($inner);
        } elseif ($value[0] === 'h') {
            $value = str_replace(rawurlencode($search), rawurlencode($replacement), $value);
        } else {
            $value = str_replace($search, $replacement, $value);
        }
    } elseif (is_array($value)) {
        foreach (array_keys($value) as $key) {
            $reference = \ReflectionReference::fromArrayElement($value, $key)?->getId();
            if ($reference === null || !isset($seen[$reference])) {
                $seen[$reference ?? ''] = true;
                $element = $value[$key];
                replace($element, $seen);
                $value[$key] = $element;
            }
        }
    } elseif (is_object($value) && !$value instanceof Size && !isset($seen[spl_object_id($value)])) {
        $seen[spl_object_id($value)] = true;
        if ($value instanceof \ArrayObject) {
            $element = $value[0];
            replace($element, $seen);
            $value[0] = $element;
            return;
        }
        $properties = (new \ReflectionObject($value))->getProperties();
        if ($value instanceof Widget) {
            $properties[] = new \ReflectionProperty(Base::class, 'hidden');
        }
        foreach ($properties as $property) {
            $element = $property->getValue($value);
            replace($element, $seen);
            $property->setValue($value, $element);
        }
    }
}

if ($argc === 1) {
    while (($line = fgets(STDIN)) !== false) {
        try {
            $stored = base64_decode($line);
            echo @unserialize($stored) !== false || str_starts_with($stored, 'b:0;') ? "yes\n" : "no\n";
        } catch (\Throwable) {
            echo "no\n";
        }
    }
    exit;
}
mt_srand((int) $argv[1]);
[$search, $replacement] = [base64_decode($argv[3]), base64_decode($argv[4])];
for ($case = 0; $case < $argv[2]; $case++) {
    $stored = $expected = serialize(value(3));
    replace($expected, new \ArrayObject());
    echo base64_encode($stored), ' ', base64_encode($expected), "\n";
}
