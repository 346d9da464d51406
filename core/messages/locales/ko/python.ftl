## The Python package

python-unknown-name = “{ $name }”은(는) 여기에 없습니다
    .hint = 다음 중에서 고르세요: { $known }.
python-not-a-table = { $name }은(는) { $found } 형식이어서 표나 표의 일부로 읽을 수 없습니다
    .hint = pandas, polars, Arrow 표, 리스트의 dict, dict의 리스트, 경로, 또는 조건마다 이 중 하나를 담은 dict를 주세요.
python-column-twice = { $name }에 “{ $column }” 열이 두 개 있습니다
    .hint = 하나의 이름을 바꾸거나 빼세요.
python-unequal-columns = { $name }의 리스트 길이가 달라({ $lengths }) 짝지을 수 없습니다
    .hint = 각 리스트에 사례마다 값을 하나씩 넣고, 없는 값은 None으로 두세요.
python-unusable-cell = { $name }, { $row }행: “{ $column }” 열의 값을 기록할 수 없습니다({ $found })
    .hint = 문자열, 숫자, 리스트, dict를 쓰고 이미지와 소리는 bytes나 Path로 주세요. 또는 그 열을 빼세요.
python-not-a-dict = { $name }은(는) dict여야 하는데 { $found }입니다
    .hint = 각각을 이름과 함께 주세요.
python-not-plannable = “{ $name }”은(는) { $found } 형식이어서 조건이나 지표가 될 수 없습니다
    .hint = 호출하지 않은 함수 자체, 문자열, 단어 리스트로 된 명령, 또는 계획의 키를 담은 dict를 주세요.
python-not-a-setting = “{ $name }”의 값으로 { $found }을(를) 쓸 수 없습니다
python-not-an-executor = executor로 받은 { $found }에 submit 메서드가 없습니다
    .hint = concurrent.futures.Executor나 Dask 클라이언트를 주세요.
python-unknown-parameter = “{ $name }”의 함수에 있는 매개변수 “{ $parameter }”에 무엇을 넘길지 알 수 없습니다
    .hint = 기본값을 주거나 다음 중 하나로 이름을 바꾸세요: { $known }.
python-system-wants-label = “{ $name }”의 함수가 “{ $parameter }”을(를) 요구하지만 시스템은 정답을 받지 않습니다
    .hint = 그 매개변수를 없애세요. 그 열이 정답이 아니라면 이름을 바꾸거나 label=로 실제 정답 열을 지정하세요.
python-no-labels = “{ $name }”의 함수가 “{ $parameter }”을(를) 요구하지만 사례에 정답 열이 없습니다
    .hint = label=로 정답 열을 지정하세요.
python-column-withheld = “{ $name }”의 함수가 받지 못하는 열 “{ $column }”을(를) 요구합니다
    .hint = 정답을 드러낼 수 있는 열은 넘기지 않습니다. 그렇지 않은 열이라면 조건의 “columns”에 적으세요.
python-worker-has-other-code = 작업자가 가진 { $name }의 버전이 다릅니다
    .hint = 모든 작업자에 같은 코드를 두고 다시 시작한 뒤 다시 실행하세요.
python-script-unguarded = 작업자 프로세스가 연구를 시작하는 스크립트를 import하고 있습니다
    .hint = 스크립트의 그 부분을 다음 줄 아래에 두세요: if __name__ == "__main__":
python-values-count = 함수가 참조하는 값이 바뀌어도 함수가 바뀐 것입니다. 캐시처럼 새 실행에서 뺄 값은 “function” 옆의 “ignore”에 이름을 적으세요.
python-option-unusable = 옵션을 쓸 수 없습니다: { $cause }
