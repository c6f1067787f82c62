#include <iostream>
#include <vector>
#include <set>
using namespace std;

class Card {
    int v[5][5];
    set<int> heard;
    bool at(int r, int c) const { return (r == 2 && c == 2) || heard.count(v[r][c]); }
    bool line(int r, int c, int dr, int dc) const {
        for (int k = 0; k < 5; ++k)
            if (!at(r + k * dr, c + k * dc)) return false;
        return true;
    }
public:
    void read() {
        for (int r = 0; r < 5; ++r)
            for (int c = 0; c < 5; ++c)
                if (!(r == 2 && c == 2)) cin >> v[r][c];
    }
    void call(int x) { heard.insert(x); }
    bool wins() const {
        for (int k = 0; k < 5; ++k)
            if (line(k, 0, 0, 1) || line(0, k, 1, 0)) return true;
        if (at(0, 0) && at(0, 4) && at(4, 0) && at(4, 4)) return true;
        return line(0, 0, 1, 1) || line(0, 4, 1, -1);
    }
};

int main() {
    int n;
    cin >> n;
    while (n--) {
        Card card;
        card.read();
        vector<int> seq(75);
        for (int &x : seq) cin >> x;
        int count = 0;
        for (int x : seq) {
            card.call(x);
            ++count;
            if (count >= 5 && card.wins()) break;
        }
        cout << "BINGO after " << count << " numbers announced" << endl;
    }
    return 0;
}
